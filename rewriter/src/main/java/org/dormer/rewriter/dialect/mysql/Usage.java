package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.term.Scope;

/** How an expression reads one of its operands. It matters for types that have two faces. */
enum Usage {
  NUMBER,
  TEXT,
  UNKNOWN;

  private static final Set<String> NUMERIC_OPERATORS =
      Set.of(
          "+", "-", "*", "/", "%", "DIV", "&", "|", "^", "~", "<<", ">>", "AND", "OR", "XOR",
          "NOT");
  private static final Set<String> TEXT_OPERATORS =
      Set.of(
          "||",
          "LIKE",
          "NOT LIKE",
          "REGEXP",
          "NOT REGEXP",
          "RLIKE",
          "NOT RLIKE",
          "SOUNDS LIKE",
          "BINARY");
  private static final Set<String> NUMERIC_TARGETS =
      Grammar.words("SIGNED UNSIGNED DECIMAL DOUBLE");
  private static final Set<String> TEXT_TARGETS = Grammar.words("CHAR NCHAR BINARY USING");

  /**
   * @param path the expressions from the outermost down to the operand
   * @param natural how the operand's type compares with another of its own
   */
  static Usage of(List<Expr> path, Usage natural, Scope scope) {
    if (path.size() < 2) {
      return UNKNOWN;
    }
    Expr operand = path.get(path.size() - 1);
    Expr parent = path.get(path.size() - 2);
    List<Expr> above = path.subList(0, path.size() - 1);
    int index = parent.operands().indexOf(operand);
    String name = parent.name();
    return switch (parent.form()) {
      case PARENTHESES -> of(above, natural, scope);
      case COLLATE -> TEXT;
      case INTERVAL -> NUMBER;
      case OPERATOR -> {
        if (NUMERIC_OPERATORS.contains(name) || name.startsWith("IS ")) {
          yield NUMBER;
        }
        yield TEXT_OPERATORS.contains(name) ? TEXT : compared(parent, operand, natural, scope);
      }
      case SEARCHED_CASE -> isCondition(parent, index) ? NUMBER : chosen(above, natural, scope);
      case SIMPLE_CASE ->
          index == 0 || (index % 2 == 1 && index < parent.operands().size() - 1)
              ? compared(parent, operand, natural, scope)
              : chosen(above, natural, scope);
      case FUNCTION -> {
        if (MySqlFunctions.NUMERIC.contains(name) || (name.equals("IF") && index == 0)) {
          yield NUMBER;
        } else if (MySqlFunctions.TEXTUAL.contains(name)
            || (MySqlFunctions.TEXT_FIRST.contains(name) && index == 0)) {
          yield TEXT;
        } else if (MySqlFunctions.NUMBERS_AFTER_TEXT.contains(name)) {
          yield NUMBER;
        } else if (MySqlFunctions.BY_TYPE.contains(name)) {
          yield natural;
        } else if (name.equals("FIELD")) {
          yield compared(parent, operand, natural, scope);
        } else if (name.equals("CAST") || name.equals("CONVERT")) {
          yield cast(new Span(parent.span().tokens(), operand.span().to(), parent.span().to()));
        }
        yield MySqlFunctions.CHOOSING.contains(name) ? chosen(above, natural, scope) : UNKNOWN;
      }
      default -> UNKNOWN;
    };
  }

  private static boolean isCondition(Expr searchedCase, int index) {
    return index % 2 == 0 && index < searchedCase.operands().size() - 1;
  }

  private static Usage cast(Span target) {
    if (target.stream().anyMatch(token -> token.isAny(NUMERIC_TARGETS))) {
      return NUMBER;
    }
    return target.stream().anyMatch(token -> token.isAny(TEXT_TARGETS)) ? TEXT : UNKNOWN;
  }

  /** A comparison is one of numbers unless all sides are text. */
  private static Usage compared(Expr comparison, Expr operand, Usage natural, Scope scope) {
    if (natural == NUMBER) {
      return NUMBER;
    }
    List<Expr> sides = comparison.operands();
    Stream<Expr> others =
        comparison.form() == Form.SIMPLE_CASE
            ? IntStream.range(0, sides.size() - 1)
                .filter(i -> i == 0 || i % 2 == 1)
                .mapToObj(sides::get)
            : sides.stream();
    List<Usage> usages =
        others
            .filter(side -> side != operand && side.form() != Form.NULL)
            .map(side -> typed(side, scope))
            .distinct()
            .toList();
    return usages.size() > 1 ? UNKNOWN : usages.stream().findFirst().orElse(TEXT);
  }

  private static Usage typed(Expr side, Scope scope) {
    if (side.bare().form() == Form.TABLE || side.bare().form() == Form.ROW) {
      return UNKNOWN;
    }
    return side.form() != Form.STRING && MySqlTypes.isNumber(scope.term(side).type())
        ? NUMBER
        : TEXT;
  }

  /** One result that is text makes all of them text. */
  private static Usage chosen(List<Expr> path, Usage natural, Scope scope) {
    Expr choice = path.get(path.size() - 1);
    boolean text =
        choice.form() != Form.SIMPLE_CASE
            && choice.operands().stream().anyMatch(result -> isText(result, scope));
    if (natural == TEXT || text) {
      return TEXT;
    }
    return of(path, natural, scope) == NUMBER ? NUMBER : UNKNOWN;
  }

  private static boolean isText(Expr expr, Scope scope) {
    return expr.bare().form() == Form.STRING
        || scope
            .stored(expr.bare())
            .filter(term -> term.type().encoding() == Encoding.TEXT)
            .isPresent();
  }
}
