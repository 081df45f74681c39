package org.dormer.rewriter.dialect;

import java.math.BigDecimal;
import java.util.Optional;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** The numbers that offsets and counts of rows are given as. */
public final class Counts {
  private static final BigDecimal MAX_COUNT = BigDecimal.valueOf(Long.MAX_VALUE);

  /** No key reaches past this power of ten, nor needs more digits after the point. */
  private static final int MAX_EXPONENT = 400;

  private Counts() {}

  /** Empty for text that is not a number. */
  public static Optional<BigDecimal> parse(String text) {
    try {
      return Optional.of(new BigDecimal(text))
          .filter(number -> Math.abs(number.scale()) <= MAX_EXPONENT);
    } catch (NumberFormatException notANumber) {
      return Optional.empty();
    }
  }

  /** A whole number from {@code least} up. One beyond any row count is cut down to a long. */
  public static long whole(
      Optional<BigDecimal> value, long least, Expr constant, Problem problem, String role) {
    boolean fraction = constant.form() == Expr.Form.NUMBER && !constant.isDigits();
    return value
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
