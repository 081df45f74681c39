package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** SQLite's total() of INTEGER and REAL values: always a REAL, and 0.0 for an empty frame. */
public record MixedTotal(Scalar value) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    FrameAggregate<CompensatedTotal> totals = context.aggregate(value, CompensatedTotal::new);
    return results -> results.addReal(totals.follow().toDouble());
  }
}
