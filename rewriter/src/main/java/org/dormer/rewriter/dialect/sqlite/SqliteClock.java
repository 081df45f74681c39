package org.dormer.rewriter.dialect.sqlite;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Clock;
import org.dormer.rewriter.syntax.CurrentTimeCalls;
import org.dormer.rewriter.syntax.Span;

/**
 * SQLite has no clock to set, so the time is written into each text. It runs in this process, and
 * so has the same time.
 */
record SqliteClock(int version) implements Clock {
  /** From this release on, 'now' is marked as UTC, and 'localtime' takes such a mark away. */
  private static final int MARKS_NOW_AS_UTC = 3_46_00;

  static Clock of(Span statement, Views views, int version) {
    return CurrentTimeCalls.mayOccurIn(statement) || views.readTheClockFor(statement)
        ? new SqliteClock(version)
        : RUNNING;
  }

  /** The date functions count as pure, so {@code readsAgain} does not tell. */
  @Override
  public <T> T stoppedFor(Function<Backend, T> work, Backend backend, boolean readsAgain) {
    String now = literal(Instant.now());
    return work.apply(
        Clock.rewriting(
            backend, text -> CurrentTimeCalls.replace(text, SqliteDialect.GRAMMAR, now)));
  }

  /**
   * What stands for 'now'. An older release ignores 'utc' for a time with a zone, even after
   * 'localtime', so it gets none.
   */
  String literal(Instant now) {
    LocalDateTime time = LocalDateTime.ofInstant(now, ZoneOffset.UTC);
    return "'" + time.truncatedTo(ChronoUnit.MILLIS) + (version < MARKS_NOW_AS_UTC ? "'" : "Z'");
  }
}
