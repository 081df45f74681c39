package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Conditions;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;

/** How an expression reads one of its operands. It matters for types that have two faces. */
enum OperandUsage {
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
   * @param type that of the operand
   */
  static OperandUsage of(List<Expr> path, DataType type, Scope scope) {
    if (path.size() < 2) {
      return UNKNOWN;
    }
    Expr operand = path.get(path.size() - 1);
    Expr parent = path.get(path.size() - 2);
    List<Expr> above = path.subList(0, path.size() - 1);
    int index = parent.operands().indexOf(operand);
    String name = parent.name();
    return switch (parent.form()) {
      case PARENTHESES -> of(above, type, scope);
      case COLLATE -> TEXT;
      case ROW -> inRow(path, type, scope);
      case INTERVAL -> NUMBER;
      case OPERATOR -> {
        if (NUMERIC_OPERATORS.contains(name) || name.startsWith("IS ")) {
          yield NUMBER;
        }
        yield TEXT_OPERATORS.contains(name) ? TEXT : compared(parent, operand, type, scope);
      }
      case SEARCHED_CASE ->
          isCondition(parent, index) ? NUMBER : chosen(above, operand, type, scope);
      case SIMPLE_CASE ->
          index == 0 || (index % 2 == 1 && index < parent.operands().size() - 1)
              ? compared(parent, operand, type, scope)
              : chosen(above, operand, type, scope);
      case FUNCTION -> {
        if (MySqlFunctions.NUMERIC.contains(name) || (name.equals("IF") && index == 0)) {
          yield NUMBER;
        } else if (MySqlFunctions.TEXTUAL.contains(name)) {
          yield TEXT;
        } else if (MySqlFunctions.RADIX.contains(name) && type.name() == SqlType.BIT) {
          yield NUMBER;
        } else if (MySqlFunctions.MIXED.containsKey(name)) {
          String letters = MySqlFunctions.MIXED.getOrDefault(name, "");
          yield letters.charAt(Math.min(index, letters.length() - 1)) == 'N' ? NUMBER : TEXT;
        } else if (name.equals("FIELD")) {
          yield compared(parent, operand, type, scope);
        } else if (name.equals("CAST") || name.equals("CONVERT")) {
          yield cast(
              new Span(parent.span().tokens(), operand.span().to(), parent.span().to()), type);
        } else if (MySqlFunctions.CHOOSING.contains(name)) {
          yield chosen(above, operand, type, scope);
        }
        yield MySqlFunctions.isPure(name) || MySqlFunctions.STABLE.contains(name)
            ? natural(type)
            : UNKNOWN;
      }
      default -> UNKNOWN;
    };
  }

  /** Whether its number or its text can stand for an operand. */
  static boolean isExact(List<Expr> path, DataType type, Scope scope) {
    OperandUsage usage = of(path, type, scope);
    Expr reader = path.get(Math.max(0, path.size() - 2));
    if (type.name() == SqlType.YEAR) {
      // Like the other comparisons, these take 24 for 2024.
      return !Set.of("<=>", "NULLIF").contains(reader.name());
    }
    return usage != UNKNOWN
        && switch (type.name()) {
          // A SET tells a member's place among all, and NULLIF reads one operand in both ways.
          // IF and CASE pass on what is asked of them.
          case ENUM, SET ->
              !Set.of("FIND_IN_SET", "NULLIF", "FROM_UNIXTIME").contains(reader.name())
                  && !(DeferredExpressions.isChoice(reader)
                      && of(path.subList(0, path.size() - 1), type, scope) == NUMBER);
          // Functions differ in whether they take its bytes, its digits or its number.
          case BIT -> reader.form() == Form.OPERATOR && NUMERIC_OPERATORS.contains(reader.name());
          // Its decimals decide those of the result.
          case FLOAT -> usage == TEXT || type.scale() == DataType.FLOATING;
          default -> true;
        };
  }

  private static boolean isCondition(Expr searchedCase, int index) {
    return index % 2 == 0 && index < searchedCase.operands().size() - 1;
  }

  /**
   * Dates, JSON and the like are made from a number's value, and from the text of anything else.
   */
  private static OperandUsage natural(DataType type) {
    return MySqlTypes.isNumber(type) ? NUMBER : TEXT;
  }

  private static OperandUsage cast(Span target, DataType type) {
    if (target.stream().anyMatch(token -> token.isAny(NUMERIC_TARGETS))) {
      return NUMBER;
    }
    return target.stream().anyMatch(token -> token.isAny(TEXT_TARGETS)) ? TEXT : natural(type);
  }

  /** A comparison is one of numbers unless all sides are text. */
  private static OperandUsage compared(Expr comparison, Expr operand, DataType type, Scope scope) {
    return comparedWith(otherSides(comparison, operand), type, scope);
  }

  /**
   * The type of the dates that the last expression of a path is compared with, if they are dates.
   */
  static Optional<SqlType> comparedWithDate(List<Expr> path, Scope scope) {
    Expr operand = path.get(path.size() - 1);
    Expr parent = path.get(Math.max(0, path.size() - 2));
    if (parent != operand && parent.form() == Form.PARENTHESES) {
      return comparedWithDate(path.subList(0, path.size() - 1), scope);
    }
    return otherSides(parent, operand)
        .filter(side -> Conditions.isComparison(parent) && isScalar(side) && !isPlainLiteral(side))
        .map(side -> scope.term(side).type())
        .filter(type -> type.encoding() == Encoding.DATE_TIME)
        .map(DataType::name)
        .findFirst();
  }

  private static Stream<Expr> otherSides(Expr comparison, Expr operand) {
    List<Expr> sides = comparison.operands();
    // The candidates of IN and CASE are compared with the first operand alone.
    boolean candidate =
        sides.indexOf(operand) > 0
            && (comparison.form() == Form.SIMPLE_CASE || comparison.name().endsWith("IN"));
    return IntStream.range(0, sides.size())
        .filter(
            i ->
                i == 0
                    || (!candidate
                        && (comparison.form() != Form.SIMPLE_CASE
                            || (i % 2 == 1 && i < sides.size() - 1))))
        .mapToObj(sides::get)
        .filter(side -> side != operand && side.form() != Form.NULL);
  }

  /** Rows are compared place by place. */
  private static OperandUsage inRow(List<Expr> path, DataType type, Scope scope) {
    if (path.size() < 3) {
      return UNKNOWN;
    }
    Expr row = path.get(path.size() - 2);
    int place = row.operands().indexOf(path.get(path.size() - 1));
    return comparedWith(
        otherSides(path.get(path.size() - 3), row)
            .map(
                other ->
                    other.form() == Form.ROW && place < other.operands().size()
                        ? other.operand(place)
                        : other),
        type,
        scope);
  }

  private static OperandUsage comparedWith(Stream<Expr> others, DataType type, Scope scope) {
    if (natural(type) == NUMBER) {
      return type.name() == SqlType.BIT && others.anyMatch(side -> isJson(side, scope))
          ? UNKNOWN
          : NUMBER;
    }
    List<OperandUsage> usages = others.map(side -> typed(side, scope)).distinct().toList();
    return usages.size() > 1 ? UNKNOWN : usages.stream().findFirst().orElse(TEXT);
  }

  /** Beside JSON, a BIT is an opaque value. */
  private static boolean isJson(Expr side, Scope scope) {
    return !isPlainLiteral(side)
        && isScalar(side)
        && scope.term(side).type().name() == SqlType.JSON;
  }

  private static OperandUsage typed(Expr side, Scope scope) {
    if (isPlainLiteral(side)) {
      return side.form() == Form.NUMBER ? NUMBER : TEXT;
    }
    return isScalar(side) ? natural(scope.term(side).type()) : UNKNOWN;
  }

  private static boolean isPlainLiteral(Expr expr) {
    return expr.form() == Form.STRING || expr.form() == Form.NUMBER;
  }

  private static boolean isScalar(Expr expr) {
    return expr.bare().form() != Form.TABLE && expr.bare().form() != Form.ROW;
  }

  /** One result that is no number makes all of them text. */
  private static OperandUsage chosen(List<Expr> path, Expr operand, DataType type, Scope scope) {
    Expr choice = path.get(path.size() - 1);
    if (choice.name().equals("NULLIF") && choice.operand(1) == operand) {
      return compared(choice, operand, type, scope);
    } else if (natural(type) == TEXT
        || Branches.results(choice)
            .anyMatch(
                result ->
                    result != operand
                        && result.form() != Form.NULL
                        && typed(result, scope) == TEXT)) {
      return TEXT;
    }
    // IF and CASE show a result as it is. The others make a plain number of it.
    return DeferredExpressions.isChoice(choice) && of(path, type, scope) == TEXT ? TEXT : NUMBER;
  }
}
