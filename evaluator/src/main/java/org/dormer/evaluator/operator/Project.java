package org.dormer.evaluator.operator;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.scalar.Scalar;
import org.jspecify.annotations.Nullable;

/** Computes each output column from the columns of its input. */
public final class Project implements Rows {
  private final Rows input;
  private final List<Scalar> outputs;

  public Project(Rows input, List<Scalar> outputs) {
    this.input = input;
    this.outputs = List.copyOf(outputs);
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = input.next();
    return batch == null
        ? null
        : new Batch(outputs.stream().map(output -> output.evaluate(batch)).toList(), batch.size());
  }

  @Override
  public void close() {
    input.close();
  }
}
