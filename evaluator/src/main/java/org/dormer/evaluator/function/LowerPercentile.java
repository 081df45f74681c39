package org.dormer.evaluator.function;

import java.util.List;
import org.dormer.evaluator.ranking.Members;
import org.dormer.evaluator.ranking.OrderedFrame;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.Values;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * SQLite's {@code percentile_disc}: the lower of the two values that a {@link ContinuousPercentile}
 * lies between.
 */
public record LowerPercentile(Scalar value, Scalar fraction) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    Values fractions = context.values(fraction);
    OrderedFrame<Members> frame =
        context.ordered(List.of(value), List.of(new OrderKey(value, false, false)), Members::new);
    return results -> {
      double wanted = Arguments.fraction(fractions, position.row());
      Members members = frame.follow();
      if (members.count() == 0) {
        results.addNull();
      } else {
        RowStore.Cursor member = members.seek((long) (wanted * (members.count() - 1)));
        results.add(member.column(0), member.index());
      }
    };
  }
}
