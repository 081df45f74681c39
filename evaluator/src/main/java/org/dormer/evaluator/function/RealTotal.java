package org.dormer.evaluator.function;

import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.window.ColumnReader;

/** The plain floating-point sum and the count of REAL values. */
final class RealTotal implements Accumulator<RealTotal> {
  /** Frames of up to a month of daily rows are summed from left to right. */
  private static final int RESCAN_LIMIT = 32;

  private final ColumnReader values;
  private long count;
  private double sum;

  RealTotal(ColumnReader values) {
    this.values = values;
  }

  static double requireFinite(double value) {
    if (!Double.isFinite(value)) {
      throw new EvaluationException(
          EvaluationException.Reason.OUT_OF_RANGE,
          "DOUBLE value is out of range in a window function.");
    }
    return value;
  }

  long count() {
    return count;
  }

  double sum() {
    return requireFinite(sum);
  }

  @Override
  public void clear() {
    count = 0;
    sum = 0;
  }

  @Override
  public void add(long from, long to) {
    for (long row = from; row < to; ) {
      int start = values.seek(row);
      Vector vector = values.vector();
      int end = (int) Math.min(vector.size(), start + to - row);
      for (int index = start; index < end; index++) {
        if (!vector.isNull(index)) {
          sum += vector.real(index);
          count++;
        }
      }
      row += end - start;
    }
  }

  @Override
  public void combine(RealTotal earlier, RealTotal later) {
    count = earlier.count + later.count;
    sum = earlier.sum + later.sum;
  }

  @Override
  public int rescanLimit() {
    return RESCAN_LIMIT;
  }
}
