package org.dormer.evaluator.function;

import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.window.ColumnReader;

/** The sum and count of INTEGER and WIDE values. */
final class ExactTotal extends IntegerTotal implements Accumulator<ExactTotal> {
  private final ColumnReader values;
  private long count;

  ExactTotal(ColumnReader values) {
    this.values = values;
  }

  long count() {
    return count;
  }

  @Override
  public void clear() {
    count = 0;
    clearIntegers();
  }

  @Override
  public void add(long from, long to) {
    for (long row = from; row < to; row++) {
      int index = values.seek(row);
      Vector vector = values.vector();
      if (vector.isInteger(index)) {
        addInteger(vector.integer(index));
        count++;
      } else if (!vector.isNull(index)) {
        addWide(vector.wide(index));
        count++;
      }
    }
  }

  @Override
  public void combine(ExactTotal earlier, ExactTotal later) {
    count = earlier.count + later.count;
    combineIntegers(earlier, later);
  }
}
