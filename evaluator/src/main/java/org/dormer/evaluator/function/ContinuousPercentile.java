package org.dormer.evaluator.function;

import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.ranking.FrameRanks;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * PERCENTILE_CONT, and MEDIAN with a fraction of 0.5: a REAL between the two nearest numbers.
 *
 * @param value numbers of any kind; an INTEGER is taken as it is, without a scale
 * @param fraction read at the current row; anything but a number from 0 to 1 is an error
 */
public record ContinuousPercentile(Scalar value, Scalar fraction, boolean descending)
    implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    return new Percentile(context, value, new OrderKey(value, descending, false), fraction) {
      @Override
      void find(FrameRanks members, double wanted, Vector results) {
        results.addReal(percentile(members, wanted));
      }
    };
  }

  private static double percentile(FrameRanks members, double fraction) {
    long last = members.count() - 1;
    double place = fraction * last;
    // 0.07 * 100 is not 7, but 7 / 100.0 is 0.07.
    if (last == 0 || Math.rint(place) / last == fraction) {
      return number(members, (long) Math.rint(place));
    }
    long index = Math.min((long) place, last - 1);
    double low = number(members, index);
    double high = number(members, index + 1);
    double share = place - index;
    return Double.isFinite(high - low)
        ? low + (high - low) * share
        : low * (1 - share) + high * share;
  }

  private static double number(FrameRanks members, long index) {
    RowStore.Cursor member = members.seek(index);
    return ValueOrder.approximate(member.column(0), member.index());
  }
}
