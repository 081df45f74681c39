package org.dormer.rewriter.dialect.sqlite;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import org.dormer.rewriter.backend.Backend;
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
        Clock.rewriting(backend, text -> TimeReadings.replace(text, SqliteDialect.GRAMMAR, now)));
  }
}
