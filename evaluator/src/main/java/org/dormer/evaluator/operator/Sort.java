package org.dormer.evaluator.operator;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.sort.ExternalSort;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.sort.SortedBatch;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/** Sorts its input stably, on disk if need be. */
public final class Sort implements Rows {
  private final ExternalSort sort;

  public Sort(Rows input, List<SortKey> keys, Workspace workspace) {
    this(input, keys, Long.MAX_VALUE, workspace);
  }

  private Sort(Rows input, List<SortKey> keys, long limit, Workspace workspace) {
    sort = new ExternalSort(input, keys, limit, workspace);
  }

  /** The first {@code limit} rows of the sort. Rows that cannot be among them are dropped early. */
  public static Rows top(Rows input, List<SortKey> keys, long limit, Workspace workspace) {
    return new Limit(new Sort(input, keys, limit, workspace), 0, limit);
  }

  @Override
  public @Nullable Batch next() {
    SortedBatch sorted = sort.next();
    return sorted == null ? null : sorted.materialize();
  }

  @Override
  public void close() {
    sort.close();
  }
}
