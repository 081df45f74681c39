package org.dormer.rewriter.plan;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Limit;
import org.jspecify.annotations.Nullable;

/** A limit that tells its run how many rows were found, as FOUND_ROWS() counts them. */
final class CountingLimit implements Rows {
  private final Counter input;
  private final Rows limited;
  private final Slice.Range range;
  private final boolean countsAll;
  private final Run run;

  /**
   * @param countsAll whether the rows after the range are read and counted too
   */
  CountingLimit(Rows input, Slice.Range range, boolean countsAll, Run run) {
    this.input = new Counter(input);
    this.limited = new Limit(this.input, range.offset(), range.count());
    this.range = range;
    this.countsAll = countsAll;
    this.run = run;
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = limited.next();
    if (batch == null) {
      while (countsAll && input.next() != null) {
        run.workspace().checkpoint();
      }
      run.found(countsAll ? input.count : Math.min(input.count, range.end()));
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
