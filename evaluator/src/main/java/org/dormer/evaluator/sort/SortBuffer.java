package org.dormer.evaluator.sort;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.admission.Ticket;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.column.VectorSlice;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;

/** Rows on their way into one sort in memory. */
final class SortBuffer {
  /** Keeps the joined columns well within what an array can hold. */
  private static final long MAX_BYTES = 1 << 30;

  private final List<List<VectorSlice>> columns = new ArrayList<>();
  private int rows;
  private long bytes;

  /**
   * The memory that a batch needs here: its own, and then either a second copy of one column while
   * that is being joined, or the sorter's arrays.
   */
  static long memoryFor(Batch batch) {
    long scratch = (long) RowSorter.BYTES_PER_ROW * batch.size();
    for (Vector column : batch.columns()) {
      scratch = Math.max(scratch, column.byteSize());
    }
    return batch.footprint() + scratch;
  }

  int rows() {
    return rows;
  }

  /** Adds the rows {@code [from, to)} of a batch. */
  void add(Batch batch, int from, int to) {
    for (int column = 0; column < batch.columns().size(); column++) {
      if (column == columns.size()) {
        columns.add(new ArrayList<>());
      }
      columns.get(column).add(new VectorSlice(batch.column(column), from, to));
    }
    rows += to - from;
  }

  /** Adds a batch in any case, and returns whether there is room for more. */
  boolean add(Batch batch, Reservation memory) {
    Ticket.claim(batch.byteSize());
    add(batch, 0, batch.size());
    long needed = memoryFor(batch);
    bytes += needed;
    return bytes < MAX_BYTES && memory.tryKeep(batch, needed);
  }

  /** Sorts and hands over the rows, of which there must be some. */
  Permutation sort(RowOrder order, Workspace workspace) {
    // Reading scattered rows from one array is twice as fast as from many.
    List<Vector> joined = new ArrayList<>();
    for (List<VectorSlice> column : columns) {
      workspace.checkpoint();
      joined.add(VectorSlice.concatenate(column));
      column.clear();
    }
    Batch all = new Batch(joined, rows);
    clear();
    return new Permutation(all, order, workspace);
  }

  void clear() {
    columns.clear();
    rows = 0;
    bytes = 0;
  }
}
