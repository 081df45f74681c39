package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.FrameValues;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** LAST_VALUE. */
public record LastValue(Scalar value, boolean ignoreNulls) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    FrameValues frame = context.frameValues(value, ignoreNulls);
    return results -> {
      frame.follow();
      frame.copy(frame.size() - 1, results);
    };
  }
}
