package org.dormer.evaluator.operator;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.jspecify.annotations.Nullable;

/** Skips {@code offset} rows, then passes on at most {@code count}. */
public final class Limit implements Rows {
  private final Rows input;
  private long toSkip;
  private long toPass;

  public Limit(Rows input, long offset, long count) {
    this.input = input;
    toSkip = offset;
    toPass = count;
  }

  @Override
  public @Nullable Batch next() {
    while (toPass > 0) {
      Batch batch = input.next();
      if (batch == null) {
        break;
      }
      int skipped = (int) Math.min(toSkip, batch.size());
      int passed = (int) Math.min(toPass, batch.size() - skipped);
      toSkip -= skipped;
      toPass -= passed;
      if (passed > 0) {
        return batch.slice(skipped, skipped + passed);
      }
    }
    return null;
  }

  @Override
  public void close() {
    input.close();
  }
}
