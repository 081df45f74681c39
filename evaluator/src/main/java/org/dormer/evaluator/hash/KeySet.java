package org.dormer.evaluator.hash;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Reservation;

/** Copies of the keys of rows, numbered from 0. It stops growing when its reservation does. */
public final class KeySet {
  /** Each key's share of the table, at its largest while that is being doubled. */
  private static final int BYTES_PER_KEY = 48;

  /** The most that the vectors, whose heaps are indexed by {@code int}, are asked to hold. */
  private static final long MAX_BYTES = 1L << 31;

  private final List<Integer> keyColumns;
  private final Reservation memory;
  private final Vector[] keys;

  /** A key's hash (high half) and one more than its row, or zero. Never more than half full. */
  private long[] table = {};

  private int size;
  private long reserved;

  public KeySet(List<Integer> keyColumns, Reservation memory) {
    this.keyColumns = keyColumns;
    this.memory = memory;
    keys = new Vector[keyColumns.size()];
    clear();
  }

  public int size() {
    return size;
  }

  /** Forgets the keys and empties the reservation. */
  public void clear() {
    Arrays.setAll(keys, column -> new Vector(0));
    table = new long[16];
    size = 0;
    reserved = 0;
    memory.clear();
  }

  /** Reserves the room that the keys of {@code batch} need if all of them are new. */
  public boolean tryMakeRoom(Batch batch) {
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

  /** Adds the keys that are new, and returns the number of each row's key. */
  public int[] add(Batch batch) {
    Vector[] columns = KeyColumns.columns(batch.project(keyColumns));
    long[] hashes = KeyColumns.hashes(columns, 0, batch.size());
    int[] numbers = new int[hashes.length];
    for (int row = 0; row < numbers.length; row++) {
      int number = find(columns, row, (int) hashes[row]);
      numbers[row] = number >= 0 ? number : add(columns, row, (int) hashes[row]);
    }
    return numbers;
  }

  /** The number of each row's key, or -1 if it is not in the set. */
  public int[] numbers(Batch batch) {
    Vector[] columns = KeyColumns.columns(batch.project(keyColumns));
    long[] hashes = KeyColumns.hashes(columns, 0, batch.size());
    int[] numbers = new int[hashes.length];
    Arrays.setAll(numbers, row -> find(columns, row, (int) hashes[row]));
    return numbers;
  }

  /** The rows whose keys are not in the set. With {@code remember}, each is added as it is seen. */
  public Batch unseen(Batch batch, boolean remember) {
    Vector[] columns = KeyColumns.columns(batch.project(keyColumns));
    long[] hashes = KeyColumns.hashes(columns, 0, batch.size());
    return batch.filter(
        row -> {
          boolean fresh = find(columns, row, (int) hashes[row]) < 0;
          if (fresh && remember) {
            add(columns, row, (int) hashes[row]);
          }
          return fresh;
        });
  }

  /** The number of a key, or -1. */
  private int find(Vector[] columns, int row, int hash) {
    int mask = table.length - 1;
    for (int slot = hash & mask; table[slot] != 0; slot = (slot + 1) & mask) {
      int number = (int) table[slot] - 1;
      if (table[slot] >> 32 == hash && KeyColumns.equal(keys, number, columns, row)) {
        return number;
      }
    }
    return -1;
  }

  private int add(Vector[] columns, int row, int hash) {
    if (2 * size == table.length) {
      long[] old = table;
      table = new long[2 * old.length];
      Arrays.stream(old).filter(entry -> entry != 0).forEach(this::put);
    }
    for (int column = 0; column < keys.length; column++) {
      keys[column].add(columns[column], row);
    }
    put((long) hash << 32 | (size + 1));
    return size++;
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
