package org.dormer.evaluator.sort;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;

/** The rows of a sort that are in memory and not yet in order. */
final class SortBuffer {
  private final Reservation memory;
  private List<Batch> batches = new ArrayList<>();
  private int largestBatch;
  private long rows;

  SortBuffer(Reservation memory) {
    this.memory = memory;
  }

  long rows() {
    return rows;
  }

  /** Whether the rows would all have addresses if {@code batch} were added. */
  boolean canAddress(Batch batch) {
    return RowPool.canAddress(batches.size() + 1, Math.max(largestBatch, batch.size()));
  }

  /** Adds a batch in any case, and returns whether there is room for more. */
  boolean add(Batch batch) {
    batches.add(batch);
    rows += batch.size();
    largestBatch = Math.max(largestBatch, batch.size());
    return memory.tryGrow(RowSorter.memoryFor(batch));
  }

  /** Sorts and hands over the rows, of which there must be some. Their memory stays reserved. */
  Permutation sort(RowOrder order, Workspace workspace) {
    RowPool pool = new RowPool(batches);
    Permutation sorted = new Permutation(pool, pool.addresses(), order, workspace);
    memory.shrink(rows * (RowSorter.BYTES_PER_ROW - Permutation.BYTES_PER_ROW));
    clear();
    return sorted;
  }

  void clear() {
    batches = new ArrayList<>();
    largestBatch = 0;
    rows = 0;
  }
}
