package org.dormer.evaluator.sort;

import org.jspecify.annotations.Nullable;

/** The output of a sort, read once. */
interface SortedRows {
  /** The next rows, which take no more than about {@code maxBytes}, or null after the last. */
  @Nullable SortedBatch next(int maxBytes);
}
