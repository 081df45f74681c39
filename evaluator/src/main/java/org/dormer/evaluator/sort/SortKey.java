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
}
