package org.dormer.evaluator.function;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** AVG of INTEGER and WIDE values, with more decimal digits, rounded half away from zero. */
public record ExactAverage(Scalar value, int extraDigits) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    FrameAggregate<ExactTotal> totals = context.aggregate(value, ExactTotal::new);
    BigInteger factor = BigInteger.TEN.pow(extraDigits);
    long longFactor = factor.longValue();
    long longLimit = BigInteger.valueOf(Long.MAX_VALUE).divide(factor).longValue();
    return results -> {
      ExactTotal total = totals.follow();
      if (total.count() == 0) {
        results.addNull();
      } else if (total.isLong() && total.toLong() >= -longLimit && total.toLong() <= longLimit) {
        results.addInteger(divide(total.toLong() * longFactor, total.count()));
      } else {
        results.addWide(
            new BigDecimal(total.toBigInteger().multiply(factor))
                .divide(BigDecimal.valueOf(total.count()), 0, RoundingMode.HALF_UP)
                .unscaledValue());
      }
    };
  }

  private static long divide(long sum, long count) {
    return sum / count + (2 * Math.abs(sum % count) >= count ? Long.signum(sum) : 0);
  }
}
