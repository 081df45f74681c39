package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Partial;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Ascii;
import org.dormer.rewriter.dialect.GroupConcatRules;
import org.dormer.rewriter.dialect.Predicates;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Shortcut;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/** The functions and comparisons of text that Dormer computes as MySQL does. */
record TextFunctions(
    MySqlScalars scalars, SessionVariables variables, Collations collations, ExactValues exact) {
  private static final String UNICODE = "utf8mb4";

  /** Throws {@link NotLocal} unless the expression is text that Dormer has or can compute. */
  Term text(Expr expr, Scope scope) {
    // MariaDB has modes in which an empty string is NULL, and CONCAT skips NULL.
    NotLocal.unless(!variables.has("EMPTY_STRING_IS_NULL") && !variables.has("ORACLE"));
    Optional<Term> stored = scope.stored(expr);
    if (stored.isPresent()) {
      DataType type = stored.get().type();
      NotLocal.unless(type.encoding() == Encoding.TEXT && type.name() != SqlType.JSON);
      return whole(stored.get(), scope);
    }
    return switch (expr.form()) {
      case PARENTHESES -> text(expr.operand(0), scope);
      case STRING, PARAMETER -> scalars.constants().text(expr);
      default -> computed(expr, scope);
    };
  }

  private Term computed(Expr expr, Scope scope) {
    String function = expr.form() == Form.FUNCTION ? expr.name() : "";
    if (function.equals("DATE_FORMAT") && expr.operands().size() == 2) {
      return whole(new DateFunctions(scalars, scope).formatted(expr), scope);
    } else if (function.equals("CONCAT")) {
      List<Term> parts = expr.operands().stream().map(part -> printed(part, scope)).toList();
      return joined(expr, parts, areUnicode(parts, scope), scope);
    }
    List<Term> results = new ArrayList<>();
    Function<Expr, Term> noted =
        result -> {
          results.add(text(result, scope));
          return results.get(results.size() - 1);
        };
    Term chosen =
        Branches.choose(
            expr, noted, types -> MySqlTypes.TEXT, test -> scalars.condition(test, scope));
    return joined(expr, List.of(chosen), areUnicode(results, scope), scope);
  }

  /** A call that joins these arguments as CONCAT does, with a shortcut if there is one. */
  Term concatenation(BackendCall call, List<Expr> arguments, Scope scope) {
    return NotLocal.attempt(
            () -> {
              NotLocal.unless(
                  !call.isPulled()
                      && arguments.stream().allMatch(part -> scalars.allowsShortcut(part, scope)));
              List<Term> parts = arguments.stream().map(part -> printed(part, scope)).toList();
              Partial join = join(areUnicode(parts, scope));
              return whole(scope.shortcut(call, Shortcut.strict(parts, call.type(), join)), scope);
            })
        .orElse(call);
  }

  /** See {@link WindowRules#groupConcat}. */
  Optional<GroupConcatRules> groupConcat(Term text, Scope scope) {
    String charset = collations.of(text, scope).charset();
    return exact.arrivesWhole(charset)
        ? GroupConcatLimit.rules(charset, scalars.constants().backend())
        : Optional.empty();
  }

  private boolean areUnicode(List<Term> texts, Scope scope) {
    return exact.arrivesWhole(UNICODE)
        && variables.clientCharset().equals(UNICODE)
        && texts.stream().allMatch(text -> collations.of(text, scope).charset().equals(UNICODE));
  }

  /** The same text, if it is one whose characters reach Dormer as they are. */
  private Term whole(Term text, Scope scope) {
    NotLocal.unless(text.type().encoding() == Encoding.TEXT);
    NotLocal.unless(exact.arrivesWhole(collations.of(text, scope).charset()));
    return text;
  }

  /** An argument of CONCAT. A choice among numbers shows the digits of the branch that is taken. */
  private Term printed(Expr expr, Scope scope) {
    Optional<Term> text = NotLocal.attempt(() -> text(expr, scope));
    if (text.isPresent()) {
      return text.get();
    }
    NotLocal.unless(Branches.results(expr.bare()).findAny().isEmpty());
    Term value =
        Dates.compile(expr, scope, scalars).orElseGet(() -> exactNumber(expr.bare(), scope));
    DataType type = value.type();
    // MySQL 8 stores as zero a date that sql_mode forbids.
    RowWise.Unary print =
        (values, row, result) ->
            result.addText(
                type.encoding() == Encoding.DATE_TIME
                    ? PackedTime.format(
                        variables.allowsDate(values.integer(row)) ? values.integer(row) : 0, type)
                    : new BigDecimal(values.wide(row), type.scale()).toPlainString());
    return LocalCall.of(value, MySqlTypes.TEXT, values -> RowWise.of(values, print));
  }

  private Term exactNumber(Expr expr, Scope scope) {
    Numeric number = scalars.number(expr, scope);
    // Any other decimal may have fewer digits than its type, and a literal more zeros than its
    // value.
    boolean plain =
        number.isInteger()
            ? !scope.isConstant(expr)
            : expr.name().equals("ROUND") || Set.of(Form.NAME, Form.WINDOW).contains(expr.form());
    NotLocal.unless(!number.isReal() && number.steady() && plain);
    return number.stored();
  }

  private Term joined(Expr expr, List<Term> parts, boolean unicode, Scope scope) {
    return whole(scalars.shortcut(expr, Shortcut.strict(parts, null, join(unicode)), scope), scope);
  }

  /** Some texts one after another. Beyond ASCII, only Unicode is sure to have their characters. */
  private Partial join(boolean unicode) {
    long maxBytes = variables.maxPacket();
    return (values, row, result) -> {
      long length = 0;
      for (Vector part : values) {
        length += part.length(row);
        if (!(unicode || Ascii.isPrintable(part, row)) || length > maxBytes) {
          return false;
        }
      }
      byte[] text = new byte[(int) length];
      int filled = 0;
      for (Vector part : values) {
        System.arraycopy(part.heap(), part.offset(row), text, filled, part.length(row));
        filled += part.length(row);
      }
      result.addText(text, 0, filled);
      return true;
    };
  }

  /** A comparison, IN, BETWEEN or LIKE of texts. */
  Term test(Expr test, Scope scope) {
    NotLocal.unless(test.operands().size() <= PartialOrder.MAX_OPERANDS);
    ConstantOperands.requireFewQueries(test.operands(), scope);
    List<Term> texts = test.operands().stream().map(side -> text(side, scope)).toList();
    AsciiCollation collation = collations.ascii(texts, scope).orElseThrow(NotLocal::new);
    PartialOrder order =
        (left, right, row) ->
            Ascii.isPrintable(left, row) && Ascii.isPrintable(right, row)
                ? collation.compare(left, right, row)
                : PartialOrder.UNKNOWN;
    Partial function = test.name().endsWith("LIKE") ? like(test, collation) : order.test(test);
    return scalars.shortcut(test, new Shortcut(texts, function, MySqlTypes.BOOLEAN), scope);
  }

  private static Partial like(Expr test, AsciiCollation collation) {
    NotLocal.unless(test.operands().size() == 2 && test.span().to() == test.operand(1).span().to());
    boolean negated = Predicates.isNegated(test);
    IntUnaryOperator weight = collation::weight;
    return Partial.strict(
        (values, row, result) -> {
          if (!Ascii.isPrintable(values[0], row)
              || !Ascii.isPrintable(values[1], row)
              || hasBackslash(values[1], row)) {
            return false;
          }
          result.addInteger(Ascii.like(values[0], values[1], row, weight) != negated ? 1 : 0);
          return true;
        });
  }

  private static boolean hasBackslash(Vector patterns, int row) {
    byte[] pattern = patterns.heap();
    for (int i = 0; i < patterns.length(row); i++) {
      if (pattern[patterns.offset(row) + i] == '\\') {
        return true;
      }
    }
    return false;
  }
}
