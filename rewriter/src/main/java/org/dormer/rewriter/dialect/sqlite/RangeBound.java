package org.dormer.rewriter.dialect.sqlite;

import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.dialect.FrameRules.RangeEdge;

/**
 * The bound of a RANGE frame for one key. Text and blobs are at no distance but from their peers.
 */
final class RangeBound implements RowWise.Unary {
  private final RangeEdge edge;
  private final boolean integral;
  private final long integerStep;
  private final double realStep;

  RangeBound(Vector distance, RangeEdge edge) {
    int sign = edge.downward() ? -1 : 1;
    this.edge = edge;
    this.integral = distance.isInteger(0);
    this.integerStep = integral ? sign * distance.integer(0) : 0;
    this.realStep = sign * Conversions.asDouble(distance, 0);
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
      double key = Conversions.asDouble(keys, row);
      double bound = Double.isNaN(key + realStep) ? realStep : key + realStep;
      bounds.addReal(edge.preceding() && Double.isFinite(bound) ? outermost(key, bound) : bound);
    }
  }

  /**
   * For PRECEDING, SQLite adds the offset to the other row's key instead of taking it from this
   * one's, and the two round differently. This finds the last value that passes SQLite's test.
   */
  private double outermost(double key, double estimate) {
    double outward = edge.lower() ? -1 : 1;
    double margin = 2 * Math.ulp(Math.max(Math.abs(key), Math.abs(realStep)));
    double inside = estimate - outward * margin;
    double outside = estimate + outward * margin;
    for (int step = 0; step < Long.SIZE; step++) {
      double middle = inside + (outside - inside) / 2;
      if (middle == inside || middle == outside) {
        break;
      } else if (edge.lower() ? middle - realStep >= key : middle - realStep <= key) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return inside;
  }
}
