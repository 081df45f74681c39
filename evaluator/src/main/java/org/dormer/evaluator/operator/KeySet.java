package org.dormer.evaluator.operator;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Reservation;

/** A hash set of the keys of rows, which stops growing when its reservation does. */
final class KeySet {
  /** Each key's hash and its share of the table, at their largest while they are being doubled. */
  private static final int BYTES_PER_KEY = 36;

  /** The most that the vectors, whose heaps are indexed by {@code int}, are asked to hold. */
  private static final long MAX_BYTES = 1L << 31;

  private final List<Integer> keyColumns;
  private final Reservation memory;
  private final Vector[] keys;
  private int[] hashes = new int[8];

  /** One more than the row of a key, or zero. Never more than half full. */
  private int[] table = new int[2 * hashes.length];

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
      int key = table[slot] - 1;
      if (hashes[key] == hash && matches(key, columns, row)) {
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
    if (size == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * size);
      table = new int[2 * hashes.length];
      for (int key = 0; key < size; key++) {
        index(key);
      }
    }
    for (int column = 0; column < keys.length; column++) {
      keys[column].add(columns[column], row);
    }
    hashes[size] = hash;
    index(size++);
  }

  private void index(int key) {
    int mask = table.length - 1;
    int slot = hashes[key] & mask;
    while (table[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    table[slot] = key + 1;
  }
}
