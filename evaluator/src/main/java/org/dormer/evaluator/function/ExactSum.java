package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Fold;

/** SUM of INTEGER and WIDE values. It never overflows. */
public record ExactSum(Scalar value) implements Fold.Aggregate {
  @Override
  public Fold<?> fold() {
    return new Fold<>(
        value,
        ExactTotal::new,
        (total, results) -> {
          if (total.count() == 0) {
            results.addNull();
          } else if (total.isLong()) {
            results.addInteger(total.toLong());
          } else {
            results.addWide(total.toBigInteger());
          }
        });
  }
}
