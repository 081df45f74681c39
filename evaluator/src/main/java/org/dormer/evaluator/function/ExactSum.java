package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** SUM of INTEGER and WIDE values. It never overflows. */
public record ExactSum(Scalar value) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    FrameAggregate<ExactTotal> totals = context.aggregate(value, ExactTotal::new);
    return results -> {
      ExactTotal total = totals.follow();
      if (total.count() == 0) {
        results.addNull();
      } else if (total.isLong()) {
        results.addInteger(total.toLong());
      } else {
        results.addWide(total.toBigInteger());
      }
    };
  }
}
