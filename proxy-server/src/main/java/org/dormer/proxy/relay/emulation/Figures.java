package org.dormer.proxy.relay.emulation;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.dormer.proxy.server.QueryReport;

/** Counts and times one statement for its report. At any moment it is in one phase. */
final class Figures {
  enum Phase {
    PLAN,
    PULL,
    EVALUATE,
    SERVE
  }

  long rowsPulled;
  long rows;
  long bytesSpilled;
  int errorCode;

  private final Map<Phase, Duration> spent = new EnumMap<>(Phase.class);
  private Phase phase = Phase.PLAN;
  private long since = System.nanoTime();

  /** Returns the phase that this ends. */
  Phase enter(Phase next) {
    long now = System.nanoTime();
    spent.merge(phase, Duration.ofNanos(now - since), Duration::plus);
    since = now;
    Phase ended = phase;
    phase = next;
    return ended;
  }

  QueryReport toReport(long connectionId) {
    enter(phase);
    return new QueryReport(
        connectionId,
        errorCode,
        rowsPulled,
        rows,
        bytesSpilled,
        time(Phase.PLAN),
        time(Phase.PULL),
        time(Phase.EVALUATE),
        time(Phase.SERVE));
  }

  private Duration time(Phase of) {
    return spent.getOrDefault(of, Duration.ZERO);
  }
}
