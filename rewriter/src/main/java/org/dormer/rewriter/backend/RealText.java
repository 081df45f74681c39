package org.dormer.rewriter.backend;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** A FLOAT or DOUBLE as MySQL shows it. */
public final class RealText {
  private static final MathContext FLOAT_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

  /** No two decimals of this many digits are the same normal double. */
  private static final int DISTINCT_DIGITS = 15;

  /** From this many zeros between the digits and the point, a number gets an exponent. */
  private static final int PLAIN_PLACES = 15;

  private RealText() {}

  public static String format(double value, boolean single, int scale) {
    double stored = single ? (float) value : value;
    String sign = Math.copySign(1, stored) < 0 ? "-" : "";
    double magnitude = Math.abs(stored);
    if (scale < DataType.FLOATING) {
      BigDecimal digits = shortest(magnitude);
      return sign
          + (digits.scale() <= scale ? digits : new BigDecimal(magnitude))
              .setScale(scale, RoundingMode.HALF_EVEN)
              .toPlainString();
    }
    BigDecimal digits =
        single ? new BigDecimal(magnitude, FLOAT_DIGITS).stripTrailingZeros() : shortest(magnitude);
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= -PLAIN_PLACES && (exponent < PLAIN_PLACES || digits.scale() > 0)) {
      return sign + digits.toPlainString();
    }
    return sign + digits.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  /** The fewest digits that read back as the same double. Java 17's own are sometimes more. */
  private static BigDecimal shortest(double value) {
    BigDecimal digits = BigDecimal.valueOf(value).stripTrailingZeros();
    boolean normal = value >= Double.MIN_NORMAL;
    if (normal && digits.precision() <= DISTINCT_DIGITS) {
      return digits;
    }
    BigDecimal exact = new BigDecimal(value);
    for (int precision = normal ? DISTINCT_DIGITS : 1; ; precision++) {
      digits = exact.round(new MathContext(precision, RoundingMode.HALF_EVEN));
      if (Double.parseDouble(digits.toString()) == value) {
        return digits.stripTrailingZeros();
      }
    }
  }
}
