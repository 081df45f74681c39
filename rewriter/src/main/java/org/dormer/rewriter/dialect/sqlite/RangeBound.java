package org.dormer.rewriter.dialect.sqlite;

import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.dialect.FrameRules.RangeEdge;

/**
 * The bound of a RANGE frame for one key. Text and blobs are at no distance but from their peers.
 */
final class RangeBound implements RowWise.Unary {
  /** From here on, doubles skip integers. */
  private static final double SPARSE = 0x1p53;

  private final RangeEdge edge;
  private final int outward;
  private final boolean integral;
  private final long integerStep;
  private final double realStep;

  RangeBound(Vector distances, int row, RangeEdge edge) {
    int sign = edge.downward() ? -1 : 1;
    this.edge = edge;
    this.outward = edge.lower() ? -1 : 1;
    this.integral = distances.isInteger(row);
    this.integerStep = integral ? sign * distances.integer(row) : 0;
    this.realStep = sign * Conversions.asDouble(distances, row);
  }

  @Override
  public void apply(Vector keys, int row, Vector bounds) {
    if (!keys.isInteger(row) && !keys.isReal(row)) {
      bounds.add(keys, row);
    } else if (integral
        && keys.isInteger(row)
        && !Exact.sumOverflows(keys.integer(row), integerStep)) {
      bounds.addInteger(keys.integer(row) + integerStep);
    } else {
      addRounded(keys, row, bounds);
    }
  }

  private void addRounded(Vector keys, int row, Vector bounds) {
    double sum = Conversions.asDouble(keys, row) + realStep;
    double bound = Double.isNaN(sum) ? realStep : sum;
    if (edge.preceding() && Double.isFinite(bound)) {
      bound = outermost(keys, row, bound);
    }
    if (edge.lower() == edge.downward() && outward * compare(bound, keys, row) < 0) {
      // However the sum was rounded, a frame that reaches outward holds the row itself.
      bounds.add(keys, row);
    } else if (edge.preceding() && Math.abs(bound) >= SPARSE && Math.abs(bound) < 0x1p63) {
      long farthest = (long) bound + outward * (long) (Math.ulp(bound) / 2);
      bounds.addInteger((double) farthest == bound ? farthest : farthest - outward);
    } else {
      bounds.addReal(bound);
    }
  }

  /**
   * For PRECEDING, SQLite adds the offset to the other row's key instead of taking it from this
   * one's, and the two round differently. This finds the last value that passes SQLite's test.
   */
  private double outermost(Vector keys, int row, double estimate) {
    double margin = 2 * Math.ulp(Math.abs(estimate) + Math.abs(realStep));
    double inside = estimate - outward * margin;
    double outside = estimate + outward * margin;
    for (int step = 0; step < Long.SIZE && Double.isFinite(outside - inside); step++) {
      double middle = inside + (outside - inside) / 2;
      if (middle == inside || middle == outside) {
        break;
      } else if (outward * compare(middle - realStep, keys, row) <= 0) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return Double.isFinite(outside - inside) ? inside : estimate;
  }

  private static int compare(double real, Vector keys, int row) {
    double key = Conversions.asDouble(keys, row);
    if (real != key) {
      return real < key ? -1 : 1;
    }
    return keys.isReal(row) ? 0 : real >= 0x1p63 ? 1 : Long.compare((long) real, keys.integer(row));
  }
}
