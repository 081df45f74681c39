package org.dormer.evaluator.join;

import java.util.Iterator;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;

/**
 * A right side of any size, sorted by key, for a left side that arrives in the same order. Each
 * left batch meets only the pages that its range of keys overlaps. A page is kept, on disk if need
 * be, for as long as a later batch may overlap it too.
 */
final class SortedBuildSide implements BuildSide {
  private final Rows sorted;
  private final List<Integer> keys;
  private final RowStore store;
  private final Workspace workspace;

  /** The first row that later left batches may match. */
  private long start;

  /** Has {@code sorted} read all of its input. The caller closes it and the empty store. */
  SortedBuildSide(Rows sorted, List<Integer> keys, RowStore store, Workspace workspace) {
    this.sorted = sorted;
    this.keys = keys;
    this.store = store;
    this.workspace = workspace;
    reach(0);
  }

  @Override
  public Iterator<BuildBlock> blocksFor(Batch leftKeys) {
    RowStore.Cursor cursor = store.cursor();
    return new Iterator<>() {
      private long position = start;
      private boolean passed;

      @Override
      public boolean hasNext() {
        return !passed && reach(position);
      }

      @Override
      public BuildBlock next() {
        cursor.seek(position);
        Batch page = cursor.page();
        position += page.size();
        int order = compareLastRows(page.project(keys), leftKeys);
        passed = order > 0;
        if (order < 0) {
          start = position;
          store.discardBefore(start);
        }
        return BuildBlock.of(page, keys, workspace);
      }
    };
  }

  /** Brings a row into the store, and returns false if the rows end before it. */
  private boolean reach(long row) {
    if (row == store.size()) {
      Batch batch = sorted.next();
      if (batch != null) {
        store.append(batch);
      }
    }
    return row < store.size();
  }

  private static int compareLastRows(Batch a, Batch b) {
    int order = 0;
    for (int key = 0; order == 0 && key < a.columns().size(); key++) {
      order = ValueOrder.compare(a.column(key), a.size() - 1, b.column(key), b.size() - 1);
    }
    return order;
  }
}
