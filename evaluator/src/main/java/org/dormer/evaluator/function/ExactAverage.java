package org.dormer.evaluator.function;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Fold;

/** AVG of INTEGER and WIDE values, with more decimal digits, rounded half away from zero. */
public record ExactAverage(Scalar value, int extraDigits) implements Fold.Aggregate {
  @Override
  public Fold<?> fold() {
    BigInteger factor = BigInteger.TEN.pow(extraDigits);
    long longFactor = factor.longValue();
    long longLimit = BigInteger.valueOf(Long.MAX_VALUE).divide(factor).longValue();
    return new Fold<>(
        value,
        ExactTotal::new,
        (total, results) -> {
          if (total.count() == 0) {
            results.addNull();
          } else if (total.isLong()
              && total.toLong() >= -longLimit
              && total.toLong() <= longLimit) {
            results.addInteger(divide(total.toLong() * longFactor, total.count()));
          } else {
            results.addWide(
                new BigDecimal(total.toBigInteger().multiply(factor))
                    .divide(BigDecimal.valueOf(total.count()), 0, RoundingMode.HALF_UP)
                    .unscaledValue());
          }
        });
  }

  private static long divide(long sum, long count) {
    return sum / count + (2 * Math.abs(sum % count) >= count ? Long.signum(sum) : 0);
  }
}
