package org.dormer.evaluator.function;

import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.window.ColumnReader;

/**
 * The means of pairs of REAL values, and the sums of the squares and products of their distances
 * from those means. It adds by the method of Youngs and Cramer and combines by Chan's. Values are
 * measured from the first pair, so no digits are lost if all of them are far from zero.
 */
final class CoMoments implements Accumulator<CoMoments> {
  private final ColumnReader ys;
  private final ColumnReader xs;
  private long count;
  private double originX;
  private double originY;
  private double sumX;
  private double sumY;
  private double squaresX;
  private double squaresY;
  private double products;

  CoMoments(ColumnReader ys, ColumnReader xs) {
    this.ys = ys;
    this.xs = xs;
  }

  long count() {
    return count;
  }

  double meanX() {
    return (originX * count + sumX) / count;
  }

  double meanY() {
    return (originY * count + sumY) / count;
  }

  double squaresX() {
    return RealTotal.requireFinite(squaresX);
  }

  double squaresY() {
    return RealTotal.requireFinite(squaresY);
  }

  double products() {
    return RealTotal.requireFinite(products);
  }

  @Override
  public void clear() {
    count = 0;
    sumX = 0;
    sumY = 0;
    squaresX = 0;
    squaresY = 0;
    products = 0;
  }

  @Override
  public void add(long from, long to) {
    for (long row = from; row < to; row++) {
      int y = ys.seek(row);
      int x = xs.seek(row);
      if (!ys.vector().isNull(y) && !xs.vector().isNull(x)) {
        addPair(xs.vector().real(x), ys.vector().real(y));
      }
    }
  }

  @Override
  public void combine(CoMoments earlier, CoMoments later) {
    if (earlier.count == 0 || later.count == 0) {
      copy(earlier.count == 0 ? later : earlier);
      return;
    }
    double before = (double) earlier.count;
    double after = (double) later.count;
    double laterSumX = later.sumX + after * (later.originX - earlier.originX);
    double laterSumY = later.sumY + after * (later.originY - earlier.originY);
    // The distances between the two means, times both counts.
    double gapX = before * laterSumX - after * earlier.sumX;
    double gapY = before * laterSumY - after * earlier.sumY;
    double divisor = before * after * (before + after);
    squaresX = earlier.squaresX + later.squaresX + gapX * gapX / divisor;
    squaresY = earlier.squaresY + later.squaresY + gapY * gapY / divisor;
    products = earlier.products + later.products + gapX * gapY / divisor;
    sumX = earlier.sumX + laterSumX;
    sumY = earlier.sumY + laterSumY;
    originX = earlier.originX;
    originY = earlier.originY;
    count = earlier.count + later.count;
  }

  private void addPair(double x, double y) {
    double before = (double) count++;
    if (before == 0) {
      originX = x;
      originY = y;
      return;
    }
    double gapX = before * (x - originX) - sumX;
    double gapY = before * (y - originY) - sumY;
    double divisor = before * count;
    squaresX += gapX * gapX / divisor;
    squaresY += gapY * gapY / divisor;
    products += gapX * gapY / divisor;
    sumX += x - originX;
    sumY += y - originY;
  }

  private void copy(CoMoments other) {
    count = other.count;
    originX = other.originX;
    originY = other.originY;
    sumX = other.sumX;
    sumY = other.sumY;
    squaresX = other.squaresX;
    squaresY = other.squaresY;
    products = other.products;
  }
}
