package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/**
 * Where MySQL 5 reports a type that does not hold the values that it computes.
 *
 * <ul>
 *   <li>It calls a choice among signed and unsigned integers signed, in no more bits than its
 *       widest branch has, and the greatest values then wrap around.
 *   <li>It calls a choice between a BIT and a number a binary string.
 *   <li>It gives an integer that is cast from a TEXT as many digits as the text has, which leaves
 *       no room for the hidden digits of its quotient.
 * </ul>
 */
final class ReportedTypes {
  /** The width of twenty digits and a sign. */
  private static final int BEYOND_SIGNED = 21;

  /** Those of the product of two integers, about. */
  private static final int DIGITS_OF_CASTS = 38;

  private static final Pattern CHOICE =
      Pattern.compile("\\b(CASE|IF|IFNULL|COALESCE)\\b", Pattern.CASE_INSENSITIVE);

  private ReportedTypes() {}

  /**
   * A type that holds all the values of an expression.
   *
   * @param from its tables, among which a merged subquery may make the choice
   * @param computed asks for the type that the server computes with
   */
  static DataType corrected(
      Expr written, Sql from, DataType reported, Supplier<DataType> computed) {
    Expr expr = written.bare();
    if (reported.encoding() == Encoding.BYTES && choosesAmongSeveral(expr)) {
      // Real bytes, like all strings, are added as doubles.
      DataType sum = computed.get();
      return sum.encoding() == Encoding.EXACT ? sum : reported;
    } else if (reported.name() == SqlType.DECIMAL
        && reported.precision() >= MySqlTypes.MAX_PRECISION
        && (expr.span().mentions("SIGNED") || expr.span().mentions("UNSIGNED"))
        && !expr.span().mentions("DECIMAL")) {
      return MySqlTypes.decimal(DIGITS_OF_CASTS, reported.scale())
          .withNullable(reported.nullable());
    } else if (!MySqlTypes.isInteger(reported) || MySqlTypes.isUnsignedInteger(reported)) {
      return reported;
    } else if (reported.name() != SqlType.BIGINT) {
      return choosesAmongSeveral(expr)
          ? MySqlTypes.integer(reported.precision(), false).withNullable(reported.nullable())
          : reported;
    }
    boolean chooses =
        switch (expr.form()) {
          case NAME -> CHOICE.matcher(from.text()).find();
          case OPAQUE -> CHOICE.matcher(expr.span().text()).find();
          default -> choosesAmongSeveral(expr) && !isExtreme(expr);
        };
    return chooses
            && reported.precision() >= BEYOND_SIGNED
            && computed.get().name() == SqlType.DECIMAL
        ? MySqlTypes.decimal(BEYOND_SIGNED - 1, 0).withNullable(reported.nullable())
        : reported;
  }

  /** Whether this is a GREATEST or LEAST that is right only when it is read as a DECIMAL. */
  static boolean mayWrapAround(Expr expr, DataType reported) {
    return isExtreme(expr.bare()) && reported.name() == SqlType.BIGINT && !reported.unsigned();
  }

  /** Whether the unsigned results are narrow columns, which only became BIGINT to be uploaded. */
  static boolean fitsSigned(Expr choice, List<Term> inputs) {
    List<DataType> unsigned =
        inputs.stream().map(Term::type).filter(MySqlTypes::isUnsignedInteger).toList();
    return !unsigned.isEmpty()
        && unsigned.stream()
            .noneMatch(type -> type.name() == SqlType.BIGINT || type.name() == SqlType.BIT)
        && Branches.results(choice.bare())
            .noneMatch(
                result -> result.contains(Form.OPERATOR) || result.span().mentions("UNSIGNED"));
  }

  private static boolean choosesAmongSeveral(Expr expr) {
    return Branches.results(expr).filter(result -> result.form() != Form.NULL).count() > 1
        && Branches.results(expr).anyMatch(result -> result.form() != Form.NUMBER);
  }

  private static boolean isExtreme(Expr expr) {
    return expr.form() == Form.FUNCTION
        && (expr.name().equals("GREATEST") || expr.name().equals("LEAST"));
  }

  /** An expression over uploaded rows, in a form for which the server reports the right type. */
  static BackendCall corrected(BackendCall described, Expr expr, Scope scope) {
    if (MySqlTypes.isInteger(described.type()) && fitsSigned(expr, described.inputs())) {
      return described;
    }
    BackendCall sum = described.within("{} + 0", described.type());
    if (described.type().encoding() == Encoding.BYTES && choosesAmongNumbers(expr, scope)) {
      return scope.describe(sum);
    }
    DataType type = corrected(expr, Sql.of(""), described.type(), () -> scope.describe(sum).type());
    return (type.name() == described.type().name() ? described : sum).withType(type);
  }

  private static boolean choosesAmongNumbers(Expr expr, Scope scope) {
    List<Expr> results =
        Branches.results(expr).filter(result -> result.form() != Expr.Form.NULL).toList();
    return !results.isEmpty()
        && results.stream()
            .allMatch(
                result ->
                    result.form() == Expr.Form.NUMBER
                        || (!scope.isConstant(result)
                            && MySqlTypes.isNumber(scope.term(result).type())));
  }
}
