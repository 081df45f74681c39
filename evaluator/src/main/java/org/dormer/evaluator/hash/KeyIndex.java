package org.dormer.evaluator.hash;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;

/** Chains the rows of a batch that have equal keys, in ascending order, without copying them. */
public final class KeyIndex {
  /** The memory that an index takes for each row, at most. */
  public static final int BYTES_PER_ROW = 5 * Integer.BYTES;

  /** Stands where there is no row. */
  public static final int NONE = -1;

  private final Vector[] keys;

  /**
   * Zero, or one more than the first row of a key in the bits of {@link #mask} and the key's hash
   * in the others. Never more than half full.
   */
  private final int[] table;

  private final int mask;
  private final int[] next;
  private boolean unique = true;

  /** Indexes a batch all of whose columns are keys. */
  public KeyIndex(Batch keyRows, Workspace workspace) {
    keys = KeyColumns.columns(keyRows);
    next = new int[keyRows.size()];
    table = new int[Integer.highestOneBit(Math.max(1, 4 * next.length - 1))];
    mask = table.length - 1;
    for (int to = next.length; to > 0; to -= Batch.TARGET_ROWS) {
      workspace.checkpoint();
      add(Math.max(0, to - Batch.TARGET_ROWS), to);
    }
  }

  /** The first row of every key, in no particular order. */
  public IntStream firstRows() {
    return Arrays.stream(table).filter(entry -> entry != 0).map(this::rowOf);
  }

  /** For each of some other rows of keys, the first indexed row that equals it, or NONE. */
  public int[] find(Batch keyRows) {
    Vector[] sought = KeyColumns.columns(keyRows);
    long[] hashes = KeyColumns.hashes(sought, 0, keyRows.size());
    int[] found = new int[hashes.length];
    // Each step is a loop of its own, so that the processor overlaps the cache misses.
    for (int row = 0; row < found.length; row++) {
      found[row] = table[(int) hashes[row] & mask];
    }
    for (int row = 0; row < found.length; row++) {
      int hash = (int) hashes[row];
      found[row] = rowOf(mayHold(found[row], hash) ? found[row] : table[nextSlot(hash, hash)]);
    }
    for (int row = 0; row < found.length; row++) {
      if (found[row] != NONE && !KeyColumns.equal(keys, found[row], sought, row)) {
        found[row] = rowOf(table[slotOf(sought, row, (int) hashes[row])]);
      }
    }
    return found;
  }

  /** The next row that has the same key, or NONE. */
  public int next(int row) {
    return unique ? NONE : next[row];
  }

  private void add(int from, int to) {
    long[] hashes = KeyColumns.hashes(keys, from, to);
    for (int row = to - 1; row >= from; row--) {
      int hash = (int) hashes[row - from];
      int slot = slotOf(keys, row, hash);
      next[row] = rowOf(table[slot]);
      unique &= table[slot] == 0;
      table[slot] = (hash & ~mask) | (row + 1);
    }
  }

  /** The slot that holds a key, or the empty one where it belongs. */
  private int slotOf(Vector[] columns, int row, int hash) {
    int slot = nextSlot(hash, hash);
    while (table[slot] != 0 && !KeyColumns.equal(keys, rowOf(table[slot]), columns, row)) {
      slot = nextSlot(slot + 1, hash);
    }
    return slot;
  }

  /** The first slot, from {@code start} on, that may hold a key with this hash. */
  private int nextSlot(int start, int hash) {
    int slot = start & mask;
    while (!mayHold(table[slot], hash)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean mayHold(int entry, int hash) {
    return ((entry ^ hash) & ~mask) == 0 || entry == 0;
  }

  private int rowOf(int entry) {
    return (entry & mask) - 1;
  }
}
