package org.dormer.evaluator.ranking;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.sort.ExternalSort;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.LongArray;
import org.dormer.evaluator.store.RowStore;

/** The working memory and disk space of one function. Closing it gives everything back. */
public final class ScratchSpace implements AutoCloseable {
  private final Workspace workspace;

  /** Apart, so that what is cheap to spill cannot crowd out what is not. */
  private final Reservation scatteredMemory;

  private final Reservation sequentialMemory;
  private final Reservation sortMemory;
  private final List<LongArray> arrays = new ArrayList<>();
  private final List<RowStore> stores = new ArrayList<>();
  private int steps;

  public ScratchSpace(Workspace workspace) {
    this.workspace = workspace;
    scatteredMemory = workspace.reserve();
    sequentialMemory = workspace.reserve();
    sequentialMemory.limitShare(0.5);
    sortMemory = workspace.reserve();
  }

  @Override
  public void close() {
    arrays.forEach(array -> array.reset(0));
    stores.forEach(RowStore::close);
    sortMemory.clear();
  }

  /** Counts one step of a loop that may be long, and now and then lets the query be cancelled. */
  void step() {
    if (++steps % Batch.TARGET_ROWS == 0) {
      workspace.checkpoint();
    }
  }

  /** An empty array that will be used all over. */
  LongArray scatteredArray() {
    return array(scatteredMemory);
  }

  /** An empty array that will mostly be used near where it was used last. */
  LongArray sequentialArray() {
    return array(sequentialMemory);
  }

  RowStore store() {
    RowStore store = new RowStore(workspace, sequentialMemory);
    stores.add(store);
    return store;
  }

  void discard(RowStore store) {
    stores.remove(store);
    store.close();
  }

  /** A sort, which must be closed before the next is begun. */
  ExternalSort sort(Rows input, List<SortKey> keys) {
    return new ExternalSort(input, keys, Long.MAX_VALUE, workspace, sortMemory);
  }

  private LongArray array(Reservation memory) {
    LongArray array = new LongArray(workspace, memory);
    arrays.add(array);
    return array;
  }
}
