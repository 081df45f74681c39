package org.dormer.evaluator.operator;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.scalar.Exact;
import org.jspecify.annotations.Nullable;

/** Gives each batch several times, with one more column that counts the copies from 0. */
public final class Repeat implements Rows {
  private final Rows input;
  private final int times;
  private @Nullable Batch batch;
  private int copy;

  public Repeat(Rows input, int times) {
    this.input = input;
    this.times = times;
  }

  @Override
  public @Nullable Batch next() {
    if (copy == 0) {
      batch = input.next();
    }
    if (batch == null) {
      return null;
    }
    Batch numbered = batch.with(Exact.constant(copy).evaluate(batch));
    copy = (copy + 1) % times;
    return numbered;
  }

  @Override
  public void close() {
    input.close();
  }
}
