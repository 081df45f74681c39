package org.dormer.evaluator.function;

import java.util.List;
import org.dormer.evaluator.ranking.Frequencies;
import org.dormer.evaluator.ranking.OrderedFrame;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * MODE: the value of the frame's first row with the commonest key. Of keys that are equally common
 * the least wins, or the greatest if {@code descending}. Rows whose value is NULL are left out.
 */
public record ModeAggregate(Scalar value, Scalar key, boolean descending)
    implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    OrderedFrame<Frequencies> frame =
        context.ordered(
            List.of(value), List.of(new OrderKey(key, descending, false)), Frequencies::new);
    return results -> {
      RowStore.Cursor commonest = frame.follow().seekCommonest();
      if (commonest == null) {
        results.addNull();
      } else {
        results.add(commonest.column(0), commonest.index());
      }
    };
  }
}
