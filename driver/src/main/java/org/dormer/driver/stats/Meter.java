package org.dormer.driver.stats;

import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.session.QueryResult;
import org.dormer.rewriter.session.WindowQuery;
import org.dormer.rewriter.session.WindowWrite;

/** Runs one window statement, and gathers its {@link ExecutionStats}. Any thread may read them. */
public final class Meter {
  enum Phase {
    IDLE,
    PLAN,
    PULL,
    EVALUATE
  }

  private final Map<Phase, Duration> spent = new EnumMap<>(Phase.class);
  private Phase phase = Phase.IDLE;
  private long since = System.nanoTime();
  private long calls;
  private long rowsPulled;
  private volatile long bytesSpilled;

  /** As {@link WindowQuery#execute}. */
  public QueryResult execute(WindowQuery query, Backend backend, long maxRows, Runnable checkpoint)
      throws SQLException {
    enter(Phase.EVALUATE);
    try {
      QueryResult result = query.execute(watch(backend), maxRows, checkpoint);
      bytesSpilled = result.bytesSpilled();
      return result;
    } finally {
      enter(Phase.IDLE);
    }
  }

  /** As {@link WindowWrite#execute}. */
  public long execute(WindowWrite write, Backend backend, Runnable checkpoint) throws SQLException {
    enter(Phase.EVALUATE);
    try {
      long count = write.execute(watch(backend), checkpoint);
      bytesSpilled = write.bytesSpilled();
      return count;
    } finally {
      enter(Phase.IDLE);
    }
  }

  /** A backend whose calls this counts. */
  public Backend watch(Backend backend) {
    return new MeteredBackend(backend, this);
  }

  public synchronized ExecutionStats stats() {
    enter(phase);
    return new ExecutionStats(
        rowsPulled, bytesSpilled, time(Phase.PLAN), time(Phase.PULL), time(Phase.EVALUATE));
  }

  /** The number of the call to the backend that is under way, from 1. Zero if there is none. */
  public synchronized long currentCall() {
    return phase == Phase.PLAN || phase == Phase.PULL ? calls : 0;
  }

  <T> T during(Phase inner, Supplier<T> work) {
    Phase outer = enter(inner);
    try {
      return work.get();
    } finally {
      enter(outer);
    }
  }

  void spend(Phase inner, Runnable work) {
    during(
        inner,
        () -> {
          work.run();
          return inner;
        });
  }

  synchronized void pulled(int rows) {
    rowsPulled += rows;
  }

  /** Returns the phase that this ends. */
  synchronized Phase enter(Phase next) {
    long now = System.nanoTime();
    spent.merge(phase, Duration.ofNanos(now - since), Duration::plus);
    since = now;
    Phase ended = phase;
    phase = next;
    calls += next == ended ? 0 : 1;
    return ended;
  }

  private Duration time(Phase of) {
    return spent.getOrDefault(of, Duration.ZERO);
  }
}
