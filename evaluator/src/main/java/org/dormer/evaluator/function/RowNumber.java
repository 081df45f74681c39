package org.dormer.evaluator.function;

import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** ROW_NUMBER. */
public record RowNumber() implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    return results -> results.addInteger(position.rowsBefore(position.row()) + 1);
  }
}
