package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Fold;

/** SQLite's total() of INTEGER and REAL values: always a REAL, and 0.0 for an empty frame. */
public record MixedTotal(Scalar value) implements Fold.Aggregate {
  @Override
  public Fold<?> fold() {
    return new Fold<>(
        value, CompensatedTotal::new, (total, results) -> results.addReal(total.toDouble()));
  }
}
