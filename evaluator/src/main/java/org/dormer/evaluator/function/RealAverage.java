package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Fold;

/** AVG of REAL values, without compensation. An infinite sum is an error. */
public record RealAverage(Scalar value) implements Fold.Aggregate {
  @Override
  public Fold<?> fold() {
    return new Fold<>(
        value,
        RealTotal::new,
        (total, results) -> {
          if (total.count() == 0) {
            results.addNull();
          } else {
            results.addReal(total.sum() / total.count());
          }
        });
  }
}
