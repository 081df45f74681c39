package org.dormer.rewriter.execution;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.jspecify.annotations.Nullable;

/** Rows that are not started before the first is asked for, and are closed after the last. */
final class Deferred implements Rows {
  private @Nullable Supplier<Rows> start;
  private Rows rows = Rows.of();

  Deferred(Supplier<Rows> start) {
    this.start = start;
  }

  /** Each element's rows in turn, for as long as there are elements. */
  static Rows each(Supplier<Optional<Rows>> parts, Runnable finish) {
    return new Rows() {
      private Rows part = Rows.of();
      private boolean ended;

      @Override
      public @Nullable Batch next() {
        Batch batch = ended ? null : part.next();
        while (batch == null && !ended) {
          part.close();
          Optional<Rows> following = parts.get();
          ended = following.isEmpty();
          part = following.orElseGet(Rows::of);
          batch = part.next();
        }
        return batch;
      }

      @Override
      public void close() {
        ended = true;
        part.close();
        finish.run();
      }
    };
  }

  /** Rows that also free something when they are closed. */
  static Rows closing(Rows rows, Runnable finish) {
    Iterator<Rows> once = List.of(rows).iterator();
    return each(() -> once.hasNext() ? Optional.of(once.next()) : Optional.empty(), finish);
  }

  @Override
  public @Nullable Batch next() {
    if (start != null) {
      Supplier<Rows> once = start;
      start = null;
      rows = once.get();
    }
    Batch batch = rows.next();
    if (batch == null) {
      close();
    }
    return batch;
  }

  @Override
  public void close() {
    Rows open = rows;
    start = null;
    rows = Rows.of();
    open.close();
  }
}
