package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** SQLite's avg() of INTEGER and REAL values. */
public record MixedAverage(Scalar value) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    FrameAggregate<CompensatedTotal> totals = context.aggregate(value, CompensatedTotal::new);
    return results -> {
      CompensatedTotal total = totals.follow();
      if (total.count() == 0) {
        results.addNull();
      } else {
        results.addReal(total.toDouble() / total.count());
      }
    };
  }
}
