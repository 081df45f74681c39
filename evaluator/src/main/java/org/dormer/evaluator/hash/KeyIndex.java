package org.dormer.evaluator.hash;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;

/** Chains the rows of a batch that have equal keys, in ascending order. NULL equals NULL here. */
public final class KeyIndex {
  /** The memory that an index takes for each row, at most. */
  public static final int BYTES_PER_ROW = 5 * Integer.BYTES;

  /** Stands where there is no row. */
  public static final int NONE = -1;

  private final Vector[] keys;

  /** The first row of each key, by its hash. Never more than half full. */
  private final int[] table;

  private final int[] next;

  /** Indexes a batch all of whose columns are keys. */
  public KeyIndex(Batch keyRows, Workspace workspace) {
    keys = keyRows.columns().toArray(new Vector[0]);
    next = new int[keyRows.size()];
    table = new int[Integer.highestOneBit(Math.max(1, 4 * next.length - 1))];
    Arrays.fill(table, NONE);
    for (int to = next.length; to > 0; to -= Batch.TARGET_ROWS) {
      workspace.checkpoint();
      add(Math.max(0, to - Batch.TARGET_ROWS), to);
    }
  }

  /** The first row of every key, in no particular order. */
  public IntStream firstRows() {
    return Arrays.stream(table).filter(row -> row != NONE);
  }

  /** For each of some other rows of keys, the first indexed row that equals it, or NONE. */
  public int[] find(Batch keyRows) {
    Vector[] sought = keyRows.columns().toArray(new Vector[0]);
    long[] hashes = hashes(sought, 0, keyRows.size());
    int[] found = new int[hashes.length];
    for (int row = 0; row < found.length; row++) {
      found[row] = table[slotOf(sought, row, hashes[row])];
    }
    return found;
  }

  /** The next row that has the same key, or NONE. */
  public int next(int row) {
    return next[row];
  }

  private void add(int from, int to) {
    long[] hashes = hashes(keys, from, to);
    for (int row = to - 1; row >= from; row--) {
      int slot = slotOf(keys, row, hashes[row - from]);
      next[row] = table[slot];
      table[slot] = row;
    }
  }

  /** The slot that holds a key, or the empty one where it belongs. */
  private int slotOf(Vector[] columns, int row, long hash) {
    int mask = table.length - 1;
    int slot = (int) hash & mask;
    while (table[slot] != NONE && !equal(keys, table[slot], columns, row)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private static boolean equal(Vector[] a, int rowA, Vector[] b, int rowB) {
    for (int column = 0; column < a.length; column++) {
      if (ValueOrder.compare(a[column], rowA, b[column], rowB) != 0) {
        return false;
      }
    }
    return true;
  }

  private static long[] hashes(Vector[] columns, int from, int to) {
    long[] hashes = new long[to - from];
    for (Vector column : columns) {
      for (int i = 0; i < hashes.length; i++) {
        hashes[i] = ValueOrder.hash(hashes[i], column, from + i);
      }
    }
    return hashes;
  }
}
