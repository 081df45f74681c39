package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import java.util.Locale;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.LiteralType;

/** Literals and parameters as numbers, with the types that MySQL gives them. */
final class NumericConstants {
  private static final int MAX_LITERAL_LENGTH = 40;

  private NumericConstants() {}

  static Numeric literal(Expr expr) {
    NotLocal.unless(expr.name().length() <= MAX_LITERAL_LENGTH);
    Vector value = new Vector(1);
    DataType type = MySqlTypes.DOUBLE;
    if (expr.name().toUpperCase(Locale.ROOT).contains("E")) {
      value.addReal(Double.parseDouble(expr.name()));
      NotLocal.unless(Double.isFinite(value.real(0)));
    } else {
      BigDecimal number = new BigDecimal(expr.name());
      value.addWide(number.unscaledValue());
      NotLocal.unless(value.isInteger(0) && number.scale() <= MySqlTypes.MAX_SCALE);
      type = typeOf(number, expr.isDigits());
    }
    return Numeric.of(LocalCall.constant(expr, type, Scalar.constant(value)));
  }

  private static DataType typeOf(BigDecimal literal, boolean isInteger) {
    DataType type =
        isInteger
            ? MySqlTypes.integer(literal.precision() + 1L, false)
            : MySqlTypes.decimal(
                Math.max(1, literal.precision() - literal.scale()), literal.scale());
    return type.withNullable(false);
  }

  /** A number that may be another one in the next execution. */
  private static Numeric parameterized(Expr expr, BigDecimal largest) {
    return Numeric.of(
        LocalCall.parameter(
            expr.toString(),
            typeOf(largest, largest.scale() == 0),
            connection ->
                Exact.constant(
                    MySqlConstants.number(expr, connection)
                        .orElseThrow()
                        .unscaledValue()
                        .longValueExact())));
  }

  static Numeric parameter(Expr expr, Backend backend) {
    if (LiteralType.of(expr).isPresent()) {
      return parameterized(expr, LiteralType.largest(expr).orElseThrow(NotLocal::new));
    }
    DataType type = Probes.type(backend, expr.sql());
    NotLocal.unless(MySqlTypes.isNumber(type) && !MySqlTypes.isShownRounded(type));
    return Numeric.of(
        LocalCall.parameter(
            "?", type, connection -> Scalar.constant(Probes.value(connection, expr.sql(), type))));
  }
}
