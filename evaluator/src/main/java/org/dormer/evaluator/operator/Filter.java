package org.dormer.evaluator.operator;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.jspecify.annotations.Nullable;

/** Passes on the rows for which a condition is true. */
public final class Filter implements Rows {
  private final Rows input;
  private final Scalar condition;

  public Filter(Rows input, Scalar condition) {
    this.input = input;
    this.condition = condition;
  }

  @Override
  public @Nullable Batch next() {
    for (Batch batch = input.next(); batch != null; batch = input.next()) {
      Vector verdicts = condition.evaluate(batch);
      Batch passed = batch.filter(row -> Logic.isTrue(verdicts, row));
      if (passed.size() > 0) {
        return passed;
      }
    }
    return null;
  }

  @Override
  public void close() {
    input.close();
  }
}
