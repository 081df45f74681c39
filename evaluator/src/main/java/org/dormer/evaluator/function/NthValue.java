package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.FrameValues;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * NTH_VALUE.
 *
 * @param n counts the frame's rows from 1, and is read at the current row
 */
public record NthValue(Scalar value, Scalar n, boolean fromLast, boolean ignoreNulls)
    implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    FrameValues frame = context.frameValues(value, ignoreNulls);
    ColumnReader numbers = context.values(n);
    return results -> {
      long number =
          Arguments.positiveInteger(numbers, position.row(), "The second argument of NTH_VALUE");
      frame.follow();
      frame.copy(fromLast ? frame.size() - number : number - 1, results);
    };
  }
}
