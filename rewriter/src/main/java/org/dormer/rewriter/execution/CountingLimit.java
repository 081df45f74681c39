package org.dormer.rewriter.execution;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Limit;
import org.dormer.rewriter.plan.RowCounts;
import org.jspecify.annotations.Nullable;

/** A limit that tells its execution how many rows were found, as FOUND_ROWS() counts them. */
final class CountingLimit implements Rows {
  private final Counter input;
  private final Rows limited;
  private final long end;
  private final boolean countsAll;
  private final Execution execution;

  /**
   * @param countsAll whether the rows after the last are read and counted too
   */
  CountingLimit(Rows input, long offset, long count, boolean countsAll, Execution execution) {
    this.input = new Counter(input);
    this.limited = new Limit(this.input, offset, count);
    this.end = offset + Math.min(count, RowCounts.UNLIMITED - offset);
    this.countsAll = countsAll;
    this.execution = execution;
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = limited.next();
    if (batch == null) {
      while (countsAll && input.next() != null) {
        execution.workspace().checkpoint();
      }
      execution.found(countsAll ? input.count : Math.min(input.count, end));
    }
    return batch;
  }

  @Override
  public void close() {
    limited.close();
  }

  private static final class Counter implements Rows {
    private final Rows rows;
    private long count;
    private boolean ended;

    Counter(Rows rows) {
      this.rows = rows;
    }

    @Override
    public @Nullable Batch next() {
      Batch batch = ended ? null : rows.next();
      ended = batch == null;
      count += batch == null ? 0 : batch.size();
      return batch;
    }

    @Override
    public void close() {
      rows.close();
    }
  }
}
