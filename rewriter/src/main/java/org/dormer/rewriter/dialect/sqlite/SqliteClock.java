package org.dormer.rewriter.dialect.sqlite;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Clock;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.TimeReadings;

/**
 * SQLite has no clock to set, so the time is written into each text. It runs in this process, and
 * so has the same time.
 */
final class SqliteClock implements Clock {
  private SqliteClock() {}

  static Clock of(Span statement) {
    return TimeReadings.mayOccurIn(statement) ? new SqliteClock() : RUNNING;
  }

  /** The date functions count as pure, so {@code readsAgain} does not tell. */
  @Override
  public <T> T stoppedFor(Function<Backend, T> work, Backend backend, boolean readsAgain) {
    String now = "'" + Instant.now().truncatedTo(ChronoUnit.MILLIS) + "'";
    return work.apply(
        new ForwardingBackend() {
          @Override
          protected Backend next() {
            return backend;
          }

          @Override
          protected Sql sent(Sql text) {
            return new Sql(
                TimeReadings.replace(text.text(), SqliteDialect.GRAMMAR, now), text.arguments());
          }
        });
  }
}
