package org.dormer.evaluator.sort;

import java.util.AbstractList;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/** Rows in memory, and the order in which to read them. */
final class Permutation implements SortedRows {
  /** The memory that the order takes for each row. */
  static final int BYTES_PER_ROW = Integer.BYTES + Character.BYTES;

  private static final int NARROW_ROW_BYTES = 128;

  private final RowPool pool;
  private final RowOrder order;
  private final int[] addresses;
  private final char[] sharedKeys;
  private int firstSharedKeys = -1;
  private int position;

  /** Sorts the rows at some ascending addresses. */
  Permutation(RowPool pool, int[] addresses, RowOrder order, Workspace workspace) {
    this.pool = pool;
    this.order = order;
    this.addresses = addresses;
    sharedKeys = RowSorter.sort(pool, addresses, order, workspace);
  }

  /** Declares that these rows come straight after those of {@code previous}. */
  void follow(Permutation previous) {
    int last = previous.addresses[previous.addresses.length - 1];
    int first = addresses[0];
    firstSharedKeys =
        order.sharedKeys(
            order.compare(
                previous.pool.batch(last),
                previous.pool.row(last),
                pool.batch(first),
                pool.row(first)));
  }

  @Override
  public @Nullable SortedBatch next(int maxBytes) {
    if (position == addresses.length) {
      return null;
    }
    int from = position;
    Batch intact = pool.batch(addresses[from]);
    boolean reuse = isInPlace(intact) && intact.byteSize() <= 2L * maxBytes;
    position = reuse ? from + intact.size() : endOfBatch(maxBytes);
    long[] shared = new long[position - from];
    for (int i = 0; i < shared.length; i++) {
      shared[i] = sharedKeys[from + i];
    }
    if (from == 0) {
      shared[0] = firstSharedKeys;
    }
    Batch rows = reuse ? intact : new Batch(new LazyColumns(from, position), shared.length);
    return new SortedBatch(rows, Vector.ofIntegers(shared));
  }

  /** Whether the next rows are just those of one input batch, in their order. */
  private boolean isInPlace(Batch batch) {
    int first = addresses[position];
    if (pool.row(first) != 0 || batch.size() > addresses.length - position) {
      return false;
    }
    for (int row = 1; row < batch.size(); row++) {
      if (addresses[position + row] != first + row) {
        return false;
      }
    }
    return true;
  }

  private int endOfBatch(int maxBytes) {
    long widest = 1;
    for (int column = 0; column < pool.width(); column++) {
      widest += pool.column(column).maxByteSize();
    }
    int limit = Math.min(addresses.length, position + Batch.TARGET_ROWS);
    // Measuring costs a cache miss for each string, so narrow rows are taken at their widest.
    if (widest <= NARROW_ROW_BYTES) {
      return (int) Math.min(limit, position + maxBytes / widest);
    }
    int end = position;
    for (long bytes = 0; end < limit && bytes < maxBytes; end++) {
      for (int column = 0; column < pool.width(); column++) {
        bytes += pool.column(column).byteSize(addresses[end]);
      }
    }
    return end;
  }

  private final class LazyColumns extends AbstractList<Vector> {
    private final @Nullable Vector[] gathered = new Vector[pool.width()];
    private final int from;
    private final int to;

    LazyColumns(int from, int to) {
      this.from = from;
      this.to = to;
    }

    @Override
    public Vector get(int index) {
      Vector column = gathered[index];
      if (column == null) {
        column = pool.column(index).gather(addresses, from, to);
        gathered[index] = column;
      }
      return column;
    }

    @Override
    public int size() {
      return gathered.length;
    }
  }
}
