package org.dormer.evaluator.hash;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;

/** Hashes and compares rows of key columns, as {@link ValueOrder} has it: NULL equals NULL. */
final class KeyColumns {
  private KeyColumns() {}

  static Vector[] columns(Batch keyRows) {
    return keyRows.columns().toArray(new Vector[0]);
  }

  /** The hashes of the rows {@code [from, to)}. */
  static long[] hashes(Vector[] columns, int from, int to) {
    long[] hashes = new long[to - from];
    for (Vector column : columns) {
      for (int i = 0; i < hashes.length; i++) {
        hashes[i] = ValueOrder.hash(hashes[i], column, from + i);
      }
    }
    return hashes;
  }

  static boolean equal(Vector[] a, int rowA, Vector[] b, int rowB) {
    if (a.length == 1) {
      // Setting up the loop would cost more than the comparison.
      return ValueOrder.compare(a[0], rowA, b[0], rowB) == 0;
    }
    for (int column = 0; column < a.length; column++) {
      if (ValueOrder.compare(a[column], rowA, b[column], rowB) != 0) {
        return false;
      }
    }
    return true;
  }
}
