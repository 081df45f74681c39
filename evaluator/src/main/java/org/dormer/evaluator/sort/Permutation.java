package org.dormer.evaluator.sort;

import java.util.AbstractList;
import java.util.Arrays;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.RowSizes;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/** Rows in memory, and the order in which to read them. */
final class Permutation implements SortedRows {
  /** The memory that the order takes for each row. */
  static final int BYTES_PER_ROW = Integer.BYTES + Character.BYTES;

  private final Batch source;
  private final RowOrder order;
  private final int[] rows;
  private final char[] sharedKeys;
  private int firstSharedKeys = -1;
  private int position;

  /** Sorts {@code source}, which must have rows. */
  Permutation(Batch source, RowOrder order, Workspace workspace) {
    this.source = source;
    this.order = order;
    rows = new int[source.size()];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = row;
    }
    sharedKeys = RowSorter.sort(source, rows, order, workspace);
  }

  /** Declares that these rows come straight after those of {@code previous}. */
  void follow(Permutation previous) {
    int last = previous.rows[previous.rows.length - 1];
    firstSharedKeys = order.sharedKeys(order.compare(previous.source, last, source, rows[0]));
  }

  @Override
  public @Nullable SortedBatch next(int maxBytes) {
    if (position == rows.length) {
      return null;
    }
    int from = position;
    position = new RowSizes(source).endOfBatch(rows, from, maxBytes);
    long[] shared = new long[position - from];
    for (int i = 0; i < shared.length; i++) {
      shared[i] = sharedKeys[from + i];
    }
    if (from == 0) {
      shared[0] = firstSharedKeys;
    }
    return new SortedBatch(
        new Batch(new LazyColumns(from, position), shared.length), Vector.ofIntegers(shared));
  }

  private Vector gather(int index, int from, int to) {
    Vector column = source.column(index);
    int key = order.placeOf(index);
    if (key < 0 || !column.hasOneFormPerValue()) {
      return column.gather(rows, from, to);
    }
    // A key that repeats the one before is read from the same row, which is in the cache by then.
    int[] models = Arrays.copyOfRange(rows, from, to);
    for (int i = 1; i < models.length; i++) {
      models[i] = sharedKeys[from + i] > key ? models[i - 1] : models[i];
    }
    return column.gather(models, 0, models.length);
  }

  private final class LazyColumns extends AbstractList<Vector> {
    private final @Nullable Vector[] gathered = new Vector[source.columns().size()];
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
        column = gather(index, from, to);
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
