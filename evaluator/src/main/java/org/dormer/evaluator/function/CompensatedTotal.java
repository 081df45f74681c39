package org.dormer.evaluator.function;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.window.ColumnReader;

/**
 * The sum and count of INTEGER and REAL values. The integers are summed exactly, and the reals with
 * a second {@code double} that collects the rounding errors (Neumaier's method).
 */
final class CompensatedTotal extends IntegerTotal implements Accumulator<CompensatedTotal> {
  private final ColumnReader values;
  private long count;
  private boolean hasReal;
  private boolean overflowed;
  private double sum;
  private double error;

  CompensatedTotal(ColumnReader values) {
    this.values = values;
  }

  long count() {
    return count;
  }

  boolean hasReal() {
    return hasReal;
  }

  /** Whether the integers' sum is no long, or was none at some point while they were added. */
  boolean overflowed() {
    return overflowed || !isLong();
  }

  /** The sum; NaN if it has infinities of both signs. */
  double toDouble() {
    double integers;
    double integersError;
    if (isLong()) {
      // Both parts are exact.
      long lowBits = toLong() % (1 << 16);
      integers = (double) (toLong() - lowBits);
      integersError = (double) lowBits;
    } else {
      BigInteger exact = toBigInteger();
      integers = exact.doubleValue();
      integersError = exact.subtract(new BigDecimal(integers).toBigInteger()).doubleValue();
    }
    double rough = sum + integers;
    double errors = error + roundingError(sum, integers);
    double closer = rough + integersError;
    errors += roundingError(rough, integersError);
    return Double.isFinite(errors) ? closer + errors : closer;
  }

  @Override
  public void clear() {
    count = 0;
    hasReal = false;
    overflowed = false;
    sum = 0;
    error = 0;
    clearIntegers();
  }

  @Override
  public void add(long from, long to) {
    for (long row = from; row < to; row++) {
      int index = values.seek(row);
      Vector vector = values.vector();
      if (vector.isReal(index)) {
        error += roundingError(sum, vector.real(index));
        sum += vector.real(index);
        hasReal = true;
        count++;
      } else if (vector.isInteger(index)) {
        addInteger(vector.integer(index));
        overflowed |= !isLong();
        count++;
      }
    }
  }

  @Override
  public void combine(CompensatedTotal earlier, CompensatedTotal later) {
    count = earlier.count + later.count;
    hasReal = earlier.hasReal || later.hasReal;
    // A part that overflowed on its own says nothing of a sum from the left of the whole.
    overflowed = false;
    error = earlier.error + later.error + roundingError(earlier.sum, later.sum);
    sum = earlier.sum + later.sum;
    combineIntegers(earlier, later);
  }

  /** What {@code a + b} loses to rounding. Unlike Neumaier's own form, it needs no branch. */
  private static double roundingError(double a, double b) {
    double rounded = a + b;
    double partOfB = rounded - a;
    return (a - (rounded - partOfB)) + (b - partOfB);
  }
}
