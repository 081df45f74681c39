package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Fold;

/** SQLite's avg() of INTEGER and REAL values. */
public record MixedAverage(Scalar value) implements Fold.Aggregate {
  @Override
  public Fold<?> fold() {
    return new Fold<>(
        value,
        CompensatedTotal::new,
        (total, results) -> {
          if (total.count() == 0) {
            results.addNull();
          } else {
            results.addReal(total.toDouble() / total.count());
          }
        });
  }
}
