package org.dormer.rewriter.dialect.sqlite;

import java.util.OptionalLong;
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
    } else if (integral && keys.isInteger(row) && isExact(keys.integer(row))) {
      bounds.addInteger(keys.integer(row) + integerStep);
    } else {
      addRounded(keys, row, bounds);
    }
  }

  /** Another row's sum that overflows is rounded, and may then equal the least integer. */
  private boolean isExact(long key) {
    return !Exact.sumOverflows(key, integerStep) && !(edge.preceding() && key == Long.MIN_VALUE);
  }

  private void addRounded(Vector keys, int row, Vector bounds) {
    double sum = Conversions.asDouble(keys, row) + realStep;
    double bound = Double.isNaN(sum) ? realStep : sum;
    if (edge.preceding() && Double.isFinite(bound)) {
      bound = outermost(keys, row, bound);
    }
    boolean searched = edge.preceding() && Math.abs(bound) + Math.abs(realStep) >= SPARSE;
    OptionalLong integer = searched ? outermostInteger(keys, row) : OptionalLong.empty();
    if (integer.isPresent() && decides(integer.getAsLong(), bound, keys.isInteger(row))) {
      bounds.addInteger(integer.getAsLong());
    } else if (searched && integer.isEmpty() && bound == -0x1p63 && keys.isInteger(row)) {
      // The least integer equals that real, but does not pass.
      bounds.addReal(Math.nextDown(bound));
    } else if (reachesOutward() && outward * compare(bound, keys, row) < 0) {
      bounds.add(keys, row);
    } else {
      bounds.addReal(bound);
    }
  }

  /** However a sum is rounded, such a frame holds the row itself. */
  private boolean reachesOutward() {
    return edge.lower() == edge.downward();
  }

  /**
   * Whether the last integer that passes is the bound, and not the last real. It is the farther
   * one, unless that would let in a value of the key's own kind that does not pass.
   */
  private boolean decides(long integer, double real, boolean integerKey) {
    boolean realIsFarther = outward * compare(real, integer) > 0;
    if (integerKey) {
      return !realIsFarther
          || (!Exact.sumOverflows(integer, outward)
              && outward * compare(real, integer + outward) >= 0);
    }
    double next = Math.nextAfter(real, outward * Double.POSITIVE_INFINITY);
    return !realIsFarther && outward * compare(next, integer) > 0;
  }

  /** Like {@link #outermost}, among the integers, whose sums are exact until they overflow. */
  private OptionalLong outermostInteger(Vector keys, int row) {
    long outside = outward < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    long inside = ~outside;
    if (passes(outside, keys, row)) {
      return OptionalLong.of(outside);
    } else if (!passes(inside, keys, row)) {
      return OptionalLong.empty();
    }
    while (inside + outward != outside) {
      long middle = (inside & outside) + ((inside ^ outside) >> 1);
      if (passes(middle, keys, row)) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return OptionalLong.of(inside);
  }

  private boolean passes(long other, Vector keys, int row) {
    int order =
        integral && !Exact.sumOverflows(other, -integerStep)
            ? compareInteger(other - integerStep, keys, row)
            : compare((double) other - realStep, keys, row);
    return outward * order <= 0
        || (reachesOutward() && outward * compareInteger(other, keys, row) <= 0);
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

  private static int compareInteger(long integer, Vector keys, int row) {
    return keys.isReal(row)
        ? -compare(keys.real(row), integer)
        : Long.compare(integer, keys.integer(row));
  }

  private static int compare(double real, Vector keys, int row) {
    if (keys.isInteger(row)) {
      return compare(real, keys.integer(row));
    }
    return real == keys.real(row) ? 0 : Double.compare(real, keys.real(row));
  }

  private static int compare(double real, long integer) {
    if (real != (double) integer) {
      return Double.compare(real, (double) integer);
    }
    return real >= 0x1p63 ? 1 : Long.compare((long) real, integer);
  }
}
