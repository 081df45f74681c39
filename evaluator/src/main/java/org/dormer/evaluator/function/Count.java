package org.dormer.evaluator.function;

import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.Fold;

/** COUNT of the values that are not NULL. */
public record Count(Scalar value) implements Fold.Aggregate {
  @Override
  public Fold<?> fold() {
    return new Fold<>(value, Counter::new, (total, results) -> results.addInteger(total.count));
  }

  private static final class Counter implements Accumulator<Counter> {
    private final ColumnReader values;
    private long count;

    Counter(ColumnReader values) {
      this.values = values;
    }

    @Override
    public void clear() {
      count = 0;
    }

    @Override
    public void add(long from, long to) {
      for (long row = from; row < to; row++) {
        int index = values.seek(row);
        count += values.vector().isNull(index) ? 0 : 1;
      }
    }

    @Override
    public void combine(Counter earlier, Counter later) {
      count = earlier.count + later.count;
    }
  }
}
