package org.dormer.evaluator.function;

import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.ranking.FrameRanks;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * SQLite's {@code percentile_disc}: the lower of the two values that a {@link ContinuousPercentile}
 * lies between.
 */
public record LowerPercentile(Scalar value, Scalar fraction) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    return new Percentile(context, value, new OrderKey(value, false, false), fraction) {
      @Override
      void find(FrameRanks members, double wanted, Vector results) {
        RowStore.Cursor member = members.seek((long) (wanted * (members.count() - 1)));
        results.add(member.column(0), member.index());
      }
    };
  }
}
