package org.dormer.evaluator.sort;

import java.util.ArrayDeque;
import java.util.Queue;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.spill.SpilledBatch;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/** Sorted rows on disk. They are read once, and each page is freed as it is read. */
final class SortedRun {
  /** A merge holds one page of each run. */
  private static final int PAGE_BYTES = 32 << 10;

  private final Queue<SpilledBatch> pages = new ArrayDeque<>();
  private long mergeBytes;

  /** Writes {@code rows}, stopping with the page that reaches {@code limit}. */
  void write(SortedRows rows, long limit, Workspace workspace) {
    for (long written = 0; written < limit; ) {
      workspace.checkpoint();
      SortedBatch sorted = rows.next(PAGE_BYTES);
      if (sorted == null) {
        return;
      }
      Batch page = sorted.materialize();
      pages.add(workspace.spill(page));
      mergeBytes = Math.max(mergeBytes, page.footprint() + SortBuffer.memoryFor(page));
      written += page.size();
    }
  }

  /** The memory that this run needs in a merge. */
  long mergeBytes() {
    return mergeBytes;
  }

  @Nullable Batch read() {
    SpilledBatch page = pages.poll();
    if (page == null) {
      return null;
    }
    Batch batch = page.read();
    page.free();
    return batch;
  }

  void free() {
    pages.forEach(SpilledBatch::free);
    pages.clear();
  }
}
