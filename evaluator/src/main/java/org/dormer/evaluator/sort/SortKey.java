package org.dormer.evaluator.sort;

import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;

/**
 * One column of an order.
 *
 * @param nullsFirst where NULLs stand in the output, whatever the direction
 */
public record SortKey(int column, boolean descending, boolean nullsFirst) {
  /** The column in the order of {@link ValueOrder}. */
  public static SortKey ascending(int column) {
    return new SortKey(column, false, true);
  }

  /** Negative, zero or positive as the first value sorts before, with or after the second. */
  public int compare(Vector a, int rowA, Vector b, int rowB) {
    int order = ValueOrder.compare(a, rowA, b, rowB);
    boolean reversed = (a.isNull(rowA) || b.isNull(rowB)) ? !nullsFirst : descending;
    return reversed ? -order : order;
  }

  /** A number that never falls along this order: where scores differ, so do the values. */
  public long score(Vector values, int row) {
    if (values.isNull(row)) {
      return nullsFirst ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    // Unsigned: two bits for the class of the value, then as much of the value as fits.
    long unsigned =
        switch (values.kind(row)) {
          case TEXT, BLOB -> values.word(row, 0);
          default -> KeyCoder.code(ValueOrder.approximate(values, row)) ^ Long.MIN_VALUE;
        };
    long score = ((long) ValueOrder.classOf(values, row) << 62 | unsigned >>> 2) ^ Long.MIN_VALUE;
    return descending ? ~score : score;
  }
}
