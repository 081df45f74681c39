package org.dormer.evaluator.sort;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.spill.Workspace;

/**
 * Sorts row numbers in memory. It radix sorts on as much of the keys as fits a {@code long}, then
 * does the same within each group of rows that this leaves tied. The row number breaks the last
 * tie, which makes the sort stable.
 */
final class RowSorter {
  /** The memory that sorting takes for each row, a dictionary included. */
  static final int BYTES_PER_ROW = 32;

  /** Groups smaller than this are sorted by comparing rows. */
  private static final int MIN_PACKED_ROWS = 8;

  /** So are those that this many rounds of packing have not told apart. */
  private static final int MAX_DEPTH = 24;

  private final Batch source;
  private final RowOrder order;
  private final Workspace workspace;
  private final int[] rows;
  private final char[] sharedKeys;
  private final long[] entries;
  private final KeyPacker packer;
  private final RadixSort radixSort;
  private int workSinceCheckpoint;

  private RowSorter(Batch source, int[] rows, RowOrder order, Workspace workspace) {
    this.source = source;
    this.rows = rows;
    this.order = order;
    this.workspace = workspace;
    sharedKeys = new char[rows.length];
    entries = new long[rows.length];
    long[] scratch = new long[rows.length];
    packer = new KeyPacker(source, order.keys(), rows, entries, scratch, workspace);
    radixSort = new RadixSort(entries, scratch, workspace);
  }

  /**
   * Sorts ascending row numbers in place. Returns, for each sorted row, the number of leading keys
   * that it shares with the one before.
   */
  static char[] sort(Batch source, int[] rows, RowOrder order, Workspace workspace) {
    RowSorter sorter = new RowSorter(source, rows, order, workspace);
    sorter.sort(0, rows.length, 0, 0);
    return sorter.sharedKeys;
  }

  /** Sorts rows that are equal in the keys before {@code firstKey}. */
  private void sort(int from, int to, int firstKey, int depth) {
    account(to - from);
    if (to - from < MIN_PACKED_ROWS || depth == MAX_DEPTH) {
      sortByComparing(from, to);
      return;
    }
    KeyPacker.Layout layout = packer.pack(from, to, firstKey);
    radixSort.sort(from, to);
    boolean tied = unpack(from, to, layout);
    int settled = layout.settledKeys();
    if (!tied || settled == order.keys().size()) {
      return;
    }
    int rowBits = RadixSort.bitsFor(source.size());
    int start = from;
    for (int end = from + 1; end <= to; end++) {
      if (end == to || (entries[end] ^ entries[start]) >>> rowBits != 0) {
        if (end - start > 1) {
          boolean stuck = end - start == to - from && settled == firstKey;
          sort(start, end, settled, stuck ? MAX_DEPTH : depth + 1);
        }
        start = end;
      }
    }
  }

  /** Takes the row numbers out of the sorted entries, and returns whether any keys are tied. */
  private boolean unpack(int from, int to, KeyPacker.Layout layout) {
    long rowMask = (1L << RadixSort.bitsFor(source.size())) - 1;
    boolean anyTied = false;
    rows[from] = (int) (entries[from] & rowMask);
    for (int i = from + 1; i < to; i++) {
      rows[i] = (int) (entries[i] & rowMask);
      sharedKeys[i] = (char) layout.sharedKeys(entries[i], entries[i - 1]);
      anyTied |= (entries[i] ^ entries[i - 1]) <= rowMask;
    }
    return anyTied;
  }

  private void sortByComparing(int from, int to) {
    if (!markIfSorted(from, to)) {
      mergeSort(from, to);
      markIfSorted(from, to);
    }
  }

  private boolean markIfSorted(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      int comparison = compare(rows[i - 1], rows[i]);
      if (comparison > 0) {
        return false;
      }
      sharedKeys[i] = (char) order.sharedKeys(comparison);
    }
    return true;
  }

  private void mergeSort(int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(from, middle);
    mergeSort(middle, to);
    account(to - from);
    for (int i = from; i < middle; i++) {
      entries[i] = rows[i];
    }
    int right = middle;
    int out = from;
    for (int left = from; left < middle; ) {
      boolean takeRight = right < to && compare(rows[right], (int) entries[left]) < 0;
      rows[out++] = takeRight ? rows[right++] : (int) entries[left++];
    }
  }

  private int compare(int a, int b) {
    return order.compare(source, a, source, b);
  }

  private void account(int work) {
    workSinceCheckpoint += work;
    if (workSinceCheckpoint >= Batch.TARGET_ROWS) {
      workSinceCheckpoint = 0;
      workspace.checkpoint();
    }
  }
}
