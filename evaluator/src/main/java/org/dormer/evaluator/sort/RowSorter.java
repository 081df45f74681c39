package org.dormer.evaluator.sort;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.spill.Workspace;

/**
 * Sorts addresses in memory. It radix sorts on as much of the keys as fits a {@code long}, then
 * does the same within each group of rows that this leaves tied. The address breaks the last tie,
 * which makes the sort stable.
 */
final class RowSorter {
  /** The memory that sorting takes for each row, a dictionary included. */
  static final int BYTES_PER_ROW = 28;

  /** Groups smaller than this are sorted by comparing rows. */
  private static final int MIN_PACKED_ROWS = 8;

  /** So are those that this many rounds of packing have not told apart. */
  private static final int MAX_DEPTH = 24;

  private final RowPool pool;
  private final RowOrder order;
  private final Workspace workspace;
  private final int[] addresses;
  private final char[] sharedKeys;
  private final long[] entries;
  private final KeyPacker packer;
  private final RadixSort radixSort;
  private int workSinceCheckpoint;

  private RowSorter(RowPool pool, int[] addresses, RowOrder order, Workspace workspace) {
    this.pool = pool;
    this.addresses = addresses;
    this.order = order;
    this.workspace = workspace;
    sharedKeys = new char[addresses.length];
    entries = new long[addresses.length];
    long[] scratch = new long[addresses.length];
    packer = new KeyPacker(pool, order.keys(), addresses, entries, scratch, workspace);
    radixSort = new RadixSort(entries, scratch, workspace);
  }

  /** The memory that holding and sorting a batch takes. */
  static long memoryFor(Batch batch) {
    return batch.footprint() + (long) BYTES_PER_ROW * batch.size();
  }

  /**
   * Sorts ascending addresses in place. Returns, for each sorted row, the number of leading keys
   * that it shares with the one before.
   */
  static char[] sort(RowPool pool, int[] addresses, RowOrder order, Workspace workspace) {
    RowSorter sorter = new RowSorter(pool, addresses, order, workspace);
    sorter.sort(0, addresses.length, 0, 0);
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
    int addressBits = pool.addressBits();
    int start = from;
    for (int end = from + 1; end <= to; end++) {
      if (end == to || (entries[end] ^ entries[start]) >>> addressBits != 0) {
        if (end - start > 1) {
          boolean stuck = end - start == to - from && settled == firstKey;
          sort(start, end, settled, stuck ? MAX_DEPTH : depth + 1);
        }
        start = end;
      }
    }
  }

  /** Takes the addresses out of the sorted entries, and returns whether any keys are tied. */
  private boolean unpack(int from, int to, KeyPacker.Layout layout) {
    long addressMask = (1L << pool.addressBits()) - 1;
    boolean anyTied = false;
    addresses[from] = (int) (entries[from] & addressMask);
    for (int i = from + 1; i < to; i++) {
      addresses[i] = (int) (entries[i] & addressMask);
      sharedKeys[i] = (char) layout.sharedKeys(entries[i], entries[i - 1]);
      anyTied |= (entries[i] ^ entries[i - 1]) <= addressMask;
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
      int comparison = compare(addresses[i - 1], addresses[i]);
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
      entries[i] = addresses[i];
    }
    int right = middle;
    int out = from;
    for (int left = from; left < middle; ) {
      boolean takeRight = right < to && compare(addresses[right], (int) entries[left]) < 0;
      addresses[out++] = takeRight ? addresses[right++] : (int) entries[left++];
    }
  }

  private int compare(int a, int b) {
    return order.compare(pool.batch(a), pool.row(a), pool.batch(b), pool.row(b));
  }

  private void account(int rows) {
    workSinceCheckpoint += rows;
    if (workSinceCheckpoint >= Batch.TARGET_ROWS) {
      workSinceCheckpoint = 0;
      workspace.checkpoint();
    }
  }
}
