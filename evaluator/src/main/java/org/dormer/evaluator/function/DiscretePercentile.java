package org.dormer.evaluator.function;

import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.ranking.FrameRanks;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * PERCENTILE_DISC: in the order of the keys, the first value at which the fraction of the values is
 * reached. Rows whose value is NULL are left out.
 *
 * @param fraction read at the current row; anything but a number from 0 to 1 is an error
 */
public record DiscretePercentile(Scalar value, Scalar key, Scalar fraction, boolean descending)
    implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    return new Percentile(context, value, new OrderKey(key, descending, false), fraction) {
      @Override
      void find(FrameRanks members, double wanted, Vector results) {
        RowStore.Cursor member = members.seek(index(wanted, members.count()));
        results.add(member.column(0), member.index());
      }
    };
  }

  /**
   * Decides by a quotient, as CUME_DIST would: 0.07 * 100 is more than 7, but 7 / 100.0 is 0.07.
   */
  private static long index(double fraction, long count) {
    double nearest = Math.rint(fraction * count);
    return Math.max(0, (long) nearest - (nearest / count >= fraction ? 1 : 0));
  }
}
