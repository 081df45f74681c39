package org.dormer.cli.query;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Cancels the running statement at Ctrl-C or SIGTERM. A server would otherwise go on with it, and
 * commit it, after the process had gone.
 */
final class CancelOnSignal implements AutoCloseable {
  private static final int ATTEMPTS = 10;
  private static final int MILLIS_BETWEEN_ATTEMPTS = 300;

  private final Thread hook = new Thread(this::interrupt, "dormer-cancel");
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile @Nullable Statement running;
  private volatile boolean happened;

  CancelOnSignal() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Names the statement that is about to run, or none. */
  void watch(@Nullable Statement statement) {
    running = statement;
  }

  boolean happened() {
    return happened;
  }

  /** Throws if the work is to stop. */
  void check() throws SQLException {
    if (happened) {
      throw new SQLException("Cancelled.");
    }
  }

  /** A cancel that comes just before its statement is lost, so it is repeated. */
  private void interrupt() {
    happened = true;
    try {
      for (int i = 0; i < ATTEMPTS; i++) {
        Statement statement = running;
        if (statement == null) {
          return;
        }
        statement.cancel();
        if (closed.await(MILLIS_BETWEEN_ATTEMPTS, TimeUnit.MILLISECONDS)) {
          return;
        }
      }
    } catch (SQLException | InterruptedException e) {
      // The statement has just ended, or cannot be reached. Either way the process ends.
    }
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running already.
    }
  }
}
