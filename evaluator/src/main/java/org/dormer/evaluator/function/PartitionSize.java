package org.dormer.evaluator.function;

import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** COUNT(*) over the whole partition. */
public record PartitionSize() implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    return results -> results.addInteger(position.partitionSize());
  }
}
