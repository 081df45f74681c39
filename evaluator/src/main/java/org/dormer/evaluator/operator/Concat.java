package org.dormer.evaluator.operator;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.jspecify.annotations.Nullable;

/** The rows of several inputs, one after another. Each is closed before the next is read. */
public final class Concat implements Rows {
  private final Queue<Rows> inputs;

  public Concat(List<Rows> inputs) {
    this.inputs = new ArrayDeque<>(inputs);
  }

  @Override
  public @Nullable Batch next() {
    while (!inputs.isEmpty()) {
      Batch batch = inputs.element().next();
      if (batch != null) {
        return batch;
      }
      inputs.remove().close();
    }
    return null;
  }

  @Override
  public void close() {
    while (!inputs.isEmpty()) {
      inputs.remove().close();
    }
  }
}
