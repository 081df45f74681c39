package org.dormer.proxy.gateway.database;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Stops a client's running statement. Any thread may ask for that, and none waits for it. */
public final class Cancellation {
  /** A driver ignores a cancel that comes just before its statement starts. */
  private static final long REPEAT_MILLIS = 200;

  interface Cancellable<T> {
    T run() throws SQLException;
  }

  private volatile @Nullable Statement running;
  private volatile @Nullable Statement doomed;
  private volatile boolean abandoned;

  /** Holds for the whole command, which may still be waiting for memory or a connection. */
  private volatile boolean killed;

  /** No earlier request concerns the command that now begins. */
  public void beginCommand() {
    killed = false;
  }

  <T> T watch(Statement statement, Cancellable<T> execution) throws SQLException {
    running = statement;
    try {
      if (abandoned || killed) {
        throw ErrorMapping.interrupted();
      }
      return execution.run();
    } catch (SQLException e) {
      throw isRequested() ? ErrorMapping.interrupted() : e;
    } finally {
      // SQLite interrupts a whole connection, so no cancel may be under way after this.
      synchronized (this) {
        running = null;
        doomed = null;
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isRequested() {
    return doomed != null && doomed == running;
  }

  public void request() {
    killed = true;
    Statement statement = running;
    if (statement != null) {
      doomed = statement;
      cancelAfter(0);
    }
  }

  /** Also stops every later statement, because the client has left. */
  public void abandon() {
    abandoned = true;
    request();
  }

  private void cancelAfter(long millis) {
    CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(this::cancel);
  }

  private synchronized void cancel() {
    Statement statement = running;
    if (statement != null && isRequested()) {
      try {
        statement.cancel();
        cancelAfter(REPEAT_MILLIS);
      } catch (SQLException unsupported) {
        // The statement then stops at its next row.
      }
    }
  }
}
