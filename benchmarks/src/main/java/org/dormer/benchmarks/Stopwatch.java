package org.dormer.benchmarks;

import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The laps of one candidate. All timing happens here. */
final class Stopwatch {
  private static final Timer ALARMS = new Timer("time limit", true);

  private final Duration limit;
  private final List<Double> laps = new ArrayList<>();
  private volatile @Nullable Statement running;
  private volatile boolean overLimit;

  Stopwatch(Duration limit) {
    this.limit = limit;
  }

  <T> T time(Callable<T> work) throws Exception {
    TimerTask alarm =
        new TimerTask() {
          @Override
          public void run() {
            stop();
          }
        };
    ALARMS.schedule(alarm, limit.toMillis());
    long start = System.nanoTime();
    try {
      return work.call();
    } finally {
      laps.add((System.nanoTime() - start) / 1e6);
      alarm.cancel();
    }
  }

  /** Has the statement cancelled at the limit. SQLite's own timeout covers only lock waits. */
  <S extends Statement> S guard(S statement) {
    running = statement;
    return statement;
  }

  boolean isOverLimit() {
    return overLimit;
  }

  /** In milliseconds, of the last laps. */
  double median(int count) {
    List<Double> sorted = laps.stream().skip(laps.size() - count).sorted().toList();
    return (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
  }

  private void stop() {
    overLimit = true;
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException endedMeanwhile) {
      // The lap is over the limit either way.
    }
  }
}
