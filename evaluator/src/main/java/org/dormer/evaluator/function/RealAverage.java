package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** AVG of REAL values, without compensation. An infinite sum is an error. */
public record RealAverage(Scalar value) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    FrameAggregate<RealTotal> totals = context.aggregate(value, RealTotal::new);
    return results -> {
      RealTotal total = totals.follow();
      if (total.count() == 0) {
        results.addNull();
      } else {
        results.addReal(total.sum() / total.count());
      }
    };
  }
}
