package org.dormer.rewriter.dialect.sqlite;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** The text that current SQLite makes of a REAL. */
final class SqliteRealText {
  private static final MathContext SHORT = new MathContext(15, RoundingMode.HALF_UP);
  private static final MathContext FULL = new MathContext(17, RoundingMode.HALF_UP);

  /** SQLite rounds twice: it works from this many digits. */
  private static final MathContext DECODED = new MathContext(18, RoundingMode.HALF_UP);

  private SqliteRealText() {}

  static String of(double real) {
    if (Double.isInfinite(real)) {
      return real > 0 ? "Inf" : "-Inf";
    }
    BigDecimal exact = new BigDecimal(real);
    BigDecimal digits = exact.round(SHORT);
    digits =
        (digits.doubleValue() == real ? digits : exact.round(DECODED).round(FULL))
            .stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= -4 && exponent < FULL.getPrecision()) {
      return withPoint(digits);
    }
    return withPoint(digits.movePointLeft(exponent).stripTrailingZeros())
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private static String withPoint(BigDecimal number) {
    return number.toPlainString() + (number.scale() <= 0 ? ".0" : "");
  }
}
