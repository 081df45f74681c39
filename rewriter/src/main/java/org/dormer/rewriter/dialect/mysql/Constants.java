package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import java.util.Optional;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** The values of offsets and counts: read from a literal, or else asked of the server. */
final class Constants {
  private static final BigDecimal MAX_COUNT = BigDecimal.valueOf(Long.MAX_VALUE);

  /** No key reaches past this power of ten, nor needs more digits after the point. */
  private static final int MAX_EXPONENT = 400;

  private Constants() {}

  /** Empty for NULL, and for text that is not a number. */
  static Optional<BigDecimal> number(Expr constant, Backend backend) {
    String text =
        constant.form() == Expr.Form.NUMBER
            ? constant.name()
            : backend.literal(constant.sql()).orElse("'");
    if (text.startsWith("'")) {
      Vector value =
          Probes.value(backend, Sql.concat("CAST(", constant.sql(), " AS CHAR)"), MySqlTypes.TEXT);
      text = value.isNull(0) ? "" : value.text(0).strip();
    }
    try {
      return Optional.of(new BigDecimal(text))
          .filter(number -> Math.abs(number.scale()) <= MAX_EXPONENT);
    } catch (NumberFormatException notANumber) {
      return Optional.empty();
    }
  }

  /** A whole number from {@code least} up. One beyond any row count is cut down to a long. */
  static long count(Expr constant, long least, Problem problem, String role, Backend backend) {
    boolean fraction = constant.form() == Expr.Form.NUMBER && !constant.isDigits();
    return number(constant, backend)
        .filter(number -> !fraction && number.stripTrailingZeros().scale() <= 0)
        .filter(number -> number.compareTo(BigDecimal.valueOf(least)) >= 0)
        .orElseThrow(
            () ->
                constant
                    .span()
                    .error(problem, role + " must be a whole number, " + least + " or more"))
        .min(MAX_COUNT)
        .longValueExact();
  }
}
