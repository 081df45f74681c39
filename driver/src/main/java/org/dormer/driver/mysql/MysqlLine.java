package org.dormer.driver.mysql;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Vigil;

/**
 * A connection, as other threads reach it while its own waits for the server. Its interrupt has the
 * server kill the query, also while the result is streaming.
 */
interface MysqlLine extends Execution.Interrupt, Execution.Line {
  /** What MySQL itself allows for a login, as connect_timeout. */
  long ANSWER_SECONDS = 10;

  /** The server's number for the connection. */
  long id() throws SQLException;

  /** A second connection to the same host, under the same account. */
  Connection openAnother() throws SQLException;

  @Override
  default boolean mayBeAtWork() throws InterruptedException {
    // The drivers' own timeouts are the caller's to choose, and by default there are none.
    FutureTask<Boolean> asking = new FutureTask<>(this::ask);
    Thread thread = new Thread(asking, "dormer-watchdog");
    thread.setDaemon(true);
    thread.start();
    try {
      return asking.get(ANSWER_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      // A server that refuses, as one with too many connections does, is alive.
      return !(e.getCause() instanceof SQLException error && LostConnection.isCauseOf(error));
    }
  }

  private boolean ask() throws SQLException {
    try (Connection other = openAnother();
        Statement statement = other.createStatement()) {
      return statement.executeQuery(Vigil.question(id())).next();
    }
  }
}
