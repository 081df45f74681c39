package org.dormer.evaluator.sort;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;

/**
 * Numbers the distinct strings of a column in order of appearance, without copying them.
 *
 * <p>A string is known by its length and a signature of two words: its bytes if they fit, and else
 * its hash. Rows are taken a block at a time, and one step at a time, so that the cache misses of
 * different rows overlap.
 */
final class StringDictionary {
  /** Fewer rows do not repay a dictionary. */
  static final int MIN_ROWS = 64;

  /** Nor do strings that occur fewer times than this on average. */
  private static final int MIN_REPEATS = 8;

  private static final int BLOCK_ROWS = 128;
  private static final int SIGNATURE_BYTES = 2 * Long.BYTES;

  /** A slot is a signature, then the length (high half) and one more than the number, or zero. */
  private static final int SLOT_WORDS = 3;

  private final Vector column;
  private final int[] rows;
  private final long[] numbers;
  private final long[] signatures = new long[2 * BLOCK_ROWS];
  private final int[] models = new int[BLOCK_ROWS];

  /** For each number, where its string first appeared. There are twice as many slots. */
  private int[] firstRows = new int[64];

  private long[] slots = new long[2 * firstRows.length * SLOT_WORDS];
  private int size;

  /** The number of the string at {@code rows[i]} goes to {@code numbers[i]}; 0 for a NULL. */
  StringDictionary(Vector column, int[] rows, long[] numbers) {
    this.column = column;
    this.rows = rows;
    this.numbers = numbers;
  }

  /** Numbers {@code rows[from, to)}, or gives up if too many differ or two hashes collide. */
  boolean number(int from, int to) {
    for (int start = from; start < to; ) {
      int end = Math.min(to, start + blockRows());
      boolean hashed = sign(start, end);
      lookUp(start, end);
      if (size > (to - from) / MIN_REPEATS || (hashed && !verify(start, end))) {
        return false;
      }
      start = end;
    }
    return true;
  }

  /** For each number, the place of its string among the distinct ones. */
  int[] ranks(Workspace workspace) {
    int[] sorted = Arrays.copyOf(firstRows, size);
    RowOrder order = new RowOrder(List.of(SortKey.ascending(0)));
    RowSorter.sort(new Batch(List.of(column), column.size()), sorted, order, workspace);
    int[] ranks = new int[size];
    for (int rank = 0; rank < size; rank++) {
      // Strings were numbered in order of appearance, so their first rows ascend.
      ranks[Arrays.binarySearch(firstRows, 0, size, sorted[rank])] = rank;
    }
    return ranks;
  }

  /** Verifying copies a block's worth of strings, which must not take much memory. */
  private int blockRows() {
    return (int) Math.min(BLOCK_ROWS, 1 + Batch.TARGET_BYTES / column.maxValueBytes());
  }

  /** Returns whether any signature is a hash. */
  private boolean sign(int from, int to) {
    boolean hashed = false;
    for (int i = from; i < to; i++) {
      int row = rows[i];
      boolean fits = column.length(row) <= SIGNATURE_BYTES;
      signatures[2 * (i - from)] = fits ? column.word(row, 0) : ValueOrder.hash(0, column, row);
      signatures[2 * (i - from) + 1] = fits ? column.word(row, Long.BYTES) : 0;
      hashed |= !fits;
    }
    return hashed;
  }

  private void lookUp(int from, int to) {
    for (int i = from; i < to; i++) {
      int row = rows[i];
      long first = signatures[2 * (i - from)];
      long second = signatures[2 * (i - from) + 1];
      if (column.isNull(row)) {
        numbers[i] = 0;
      } else {
        int number = (int) slots[find(first, second, column.length(row)) + 2] - 1;
        numbers[i] = number >= 0 ? number : add(first, second, row);
      }
    }
  }

  private boolean verify(int from, int to) {
    for (int i = from; i < to; i++) {
      models[i - from] = firstRows[(int) numbers[i]];
    }
    Vector expected = column.gather(models, 0, to - from);
    for (int i = from; i < to; i++) {
      if (!column.isNull(rows[i]) && ValueOrder.compare(column, rows[i], expected, i - from) != 0) {
        return false;
      }
    }
    return true;
  }

  /** The start of the slot that holds a string, or of the empty one where it belongs. */
  private int find(long first, long second, long length) {
    int mask = 2 * firstRows.length - 1;
    for (int slot = (int) ValueOrder.mix(ValueOrder.mix(length, first), second); ; slot++) {
      int at = (slot & mask) * SLOT_WORDS;
      long tail = slots[at + 2];
      if (tail == 0 || (slots[at] == first && slots[at + 1] == second && tail >>> 32 == length)) {
        return at;
      }
    }
  }

  private int add(long first, long second, int row) {
    if (size == firstRows.length) {
      grow();
    }
    firstRows[size] = row;
    put(first, second, (long) column.length(row) << 32 | (size + 1));
    return size++;
  }

  private void grow() {
    long[] old = slots;
    firstRows = Arrays.copyOf(firstRows, 2 * size);
    slots = new long[2 * old.length];
    for (int at = 0; at < old.length; at += SLOT_WORDS) {
      if (old[at + 2] != 0) {
        put(old[at], old[at + 1], old[at + 2]);
      }
    }
  }

  private void put(long first, long second, long tail) {
    int at = find(first, second, tail >>> 32);
    slots[at] = first;
    slots[at + 1] = second;
    slots[at + 2] = tail;
  }
}
