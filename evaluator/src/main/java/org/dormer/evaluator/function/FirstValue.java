package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.FrameRows;
import org.dormer.evaluator.window.Values;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** FIRST_VALUE. */
public record FirstValue(Scalar value) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    FrameRows frame = context.frame();
    Values values = context.values(value);
    return results -> {
      frame.follow();
      frame.copy(0, values, results);
    };
  }
}
