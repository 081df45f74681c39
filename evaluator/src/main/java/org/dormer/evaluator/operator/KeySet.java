package org.dormer.evaluator.operator;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Reservation;

/** A hash set of the keys of rows, which stops growing when its reservation does. */
final class KeySet {
  /** Each key's share of the table, at its largest while that is being doubled. */
  private static final int BYTES_PER_KEY = 48;

  /** The most that the vectors, whose heaps are indexed by {@code int}, are asked to hold. */
  private static final long MAX_BYTES = 1L << 31;

  private final List<Integer> keyColumns;
  private final Reservation memory;
  private final Vector[] keys;

  /** A key's hash (high half) and one more than its row, or zero. Never more than half full. */
  private long[] table = new long[16];

  private int size;
  private long reserved;

  KeySet(List<Integer> keyColumns, Reservation memory) {
    this.keyColumns = keyColumns;
    this.memory = memory;
    keys = new Vector[keyColumns.size()];
    Arrays.setAll(keys, column -> new Vector(0));
  }

  /** Reserves the room that the keys of {@code batch} need if all of them are new. */
  boolean tryMakeRoom(Batch batch) {
    long bytes = batch.project(keyColumns).byteSize();
    for (Vector key : keys) {
      bytes += key.byteSize();
    }
    // A vector that doubles holds three times its values for a moment.
    long needed = 3 * bytes + (long) BYTES_PER_KEY * (size + batch.size());
    if (needed > MAX_BYTES || (needed > reserved && !memory.tryGrow(needed - reserved))) {
      return false;
    }
    reserved = Math.max(reserved, needed);
    return true;
  }

  /** The rows whose keys are not in the set. With {@code remember}, each is added as it is seen. */
  Batch unseen(Batch batch, boolean remember) {
    Vector[] columns = batch.project(keyColumns).columns().toArray(new Vector[0]);
    long[] rowHashes = new long[batch.size()];
    for (Vector column : columns) {
      for (int row = 0; row < rowHashes.length; row++) {
        rowHashes[row] = ValueOrder.hash(rowHashes[row], column, row);
      }
    }
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      if (!contains(columns, row, (int) rowHashes[row])) {
        rows[count++] = row;
        if (remember) {
          add(columns, row, (int) rowHashes[row]);
        }
      }
    }
    return batch.select(rows, count);
  }

  private boolean contains(Vector[] columns, int row, int hash) {
    int mask = table.length - 1;
    for (int slot = hash & mask; table[slot] != 0; slot = (slot + 1) & mask) {
      if (table[slot] >> 32 == hash && matches((int) table[slot] - 1, columns, row)) {
        return true;
      }
    }
    return false;
  }

  private boolean matches(int key, Vector[] columns, int row) {
    for (int column = 0; column < keys.length; column++) {
      if (ValueOrder.compare(keys[column], key, columns[column], row) != 0) {
        return false;
      }
    }
    return true;
  }

  private void add(Vector[] columns, int row, int hash) {
    if (2 * size == table.length) {
      long[] old = table;
      table = new long[2 * old.length];
      Arrays.stream(old).filter(entry -> entry != 0).forEach(this::put);
    }
    for (int column = 0; column < keys.length; column++) {
      keys[column].add(columns[column], row);
    }
    put((long) hash << 32 | ++size);
  }

  private void put(long entry) {
    int mask = table.length - 1;
    int slot = (int) (entry >> 32) & mask;
    while (table[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    table[slot] = entry;
  }
}
