package org.dormer.cli.query;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicLong;
import org.dormer.cli.output.TerminalText;
import org.dormer.driver.stats.ExecutionStats;
import org.dormer.driver.stats.StatsSource;
import org.jspecify.annotations.Nullable;

/**
 * One line on the terminal about a statement that takes long. All other output goes through here,
 * because it may be for the same terminal, and the line must be gone before it.
 */
final class Progress implements AutoCloseable {
  private static final Duration WAIT_LIMIT = Duration.ofSeconds(1);
  private static final Duration INTERVAL = Duration.ofMillis(200);
  private static final String CLEAR = "\r\033[K";

  private final StandardStreams streams;
  private final Timer timer = new Timer("dormer-progress", /* isDaemon= */ true);
  private final AtomicLong rowsPrinted = new AtomicLong();
  private @Nullable StatsSource running;
  private long start;
  private boolean showing;

  Progress(StandardStreams streams, boolean visible) {
    this.streams = streams;
    if (visible) {
      TimerTask update =
          new TimerTask() {
            @Override
            public void run() {
              update();
            }
          };
      timer.schedule(update, INTERVAL.toMillis(), INTERVAL.toMillis());
    }
  }

  synchronized void begin(StatsSource statement) {
    running = statement;
    start = System.nanoTime();
    rowsPrinted.set(0);
  }

  void printed(long rows) {
    rowsPrinted.lazySet(rows);
  }

  synchronized void end() {
    running = null;
    clear();
  }

  /** The time since {@link #begin}, and what Dormer has done in it. */
  synchronized String cost() {
    Optional<ExecutionStats> stats = running == null ? Optional.empty() : running.stats();
    long spilled = stats.map(ExecutionStats::bytesSpilled).orElse(0L);
    return String.format(Locale.ROOT, "%.2f s", (System.nanoTime() - start) / 1e9)
        + stats.map(known -> ", " + Quantities.rows(known.rowsPulled()) + " pulled").orElse("")
        + (spilled > 0 ? ", " + Quantities.bytes(spilled) + " spilled" : "");
  }

  /** To standard output. */
  synchronized void write(String lines) throws IOException {
    clear();
    streams.write(lines);
  }

  /** To standard error. */
  synchronized void say(String line) {
    clear();
    streams.err().println(TerminalText.escape(line));
  }

  private synchronized void update() {
    if (running != null && System.nanoTime() - start >= WAIT_LIMIT.toNanos()) {
      long rows = rowsPrinted.get();
      String printed = rows > 0 ? ", " + Quantities.rows(rows) + " read" : "";
      streams.err().print(CLEAR + cost() + printed);
      showing = true;
    }
  }

  private void clear() {
    if (showing) {
      streams.err().print(CLEAR);
      showing = false;
    }
  }

  @Override
  public void close() {
    timer.cancel();
    end();
  }
}
