package org.dormer.evaluator.scalar;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;

/** Computes one value for each row of a batch. It keeps no state between batches. */
@FunctionalInterface
public interface Scalar {
  Vector evaluate(Batch batch);

  static Scalar column(int index) {
    return batch -> batch.column(index);
  }

  /** Repeats the first value of {@code value}. */
  static Scalar constant(Vector value) {
    return batch -> value.repeat(0, batch.size());
  }
}
