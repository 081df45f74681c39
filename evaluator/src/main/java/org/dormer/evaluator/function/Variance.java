package org.dormer.evaluator.function;

import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.Fold;

/**
 * The variance of REAL values.
 *
 * @param sample whether to divide by one less than the count
 * @param root whether to give the standard deviation
 */
public record Variance(Scalar value, boolean sample, boolean root) implements Fold.Aggregate {
  @Override
  public Fold<?> fold() {
    return new Fold<>(
        value,
        Moments::new,
        (moments, results) -> {
          long divisor = sample ? moments.count - 1 : moments.count;
          if (divisor <= 0) {
            results.addNull();
          } else {
            double variance = RealTotal.requireFinite(moments.squares / divisor);
            results.addReal(root ? Math.sqrt(variance) : variance);
          }
        });
  }

  /** Adds by Welford's method and combines by Chan's. Both are exact for equal values. */
  private static final class Moments implements Accumulator<Moments> {
    /** Lower than for a sum, as each row costs a division. */
    private static final int RESCAN_LIMIT = 12;

    private final ColumnReader values;
    private long count;
    private double mean;

    /** The sum of the squared distances from the mean. */
    private double squares;

    Moments(ColumnReader values) {
      this.values = values;
    }

    @Override
    public void clear() {
      count = 0;
      mean = 0;
      squares = 0;
    }

    @Override
    public void add(long from, long to) {
      for (long row = from; row < to; row++) {
        int index = values.seek(row);
        if (!values.vector().isNull(index)) {
          double value = values.vector().real(index);
          double distance = value - mean;
          mean += distance / ++count;
          squares += distance * (value - mean);
        }
      }
    }

    @Override
    public void combine(Moments earlier, Moments later) {
      if (earlier.count == 0 || later.count == 0) {
        Moments only = earlier.count == 0 ? later : earlier;
        count = only.count;
        mean = only.mean;
        squares = only.squares;
        return;
      }
      long total = earlier.count + later.count;
      double distance = later.mean - earlier.mean;
      double step = distance * ((double) later.count / total);
      squares = earlier.squares + later.squares + distance * step * earlier.count;
      mean = earlier.mean + step;
      count = total;
    }

    @Override
    public int rescanLimit() {
      return RESCAN_LIMIT;
    }
  }
}
