package org.dormer.driver.mysql.connector;

import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.LivenessCheck;

/**
 * Controls a connection from another thread, while its own thread is blocked on the server. The
 * interrupt sends KILL QUERY, which also works while a result is streaming.
 */
interface MySqlControl extends Execution.Interrupt, Execution.ConnectionControl {
  /** What MySQL itself allows for a login, as connect_timeout. */
  long ANSWER_SECONDS = 10;

  int NOT_OWNER_OF_THREAD = 1095;

  /** The server's number for the connection. */
  long id() throws SQLException;

  /** A second connection to the same host, under the same account. */
  Connection openAnother() throws SQLException;

  @Override
  default boolean mayBeBusy() throws InterruptedException {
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
      // A host that refuses is alive, and would have closed a dead connection: a server that is
      // full,
      // or a proxy that is draining.
      return Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
          .noneMatch(
              cause ->
                  cause instanceof NoRouteToHostException
                      || cause instanceof SocketTimeoutException);
    }
  }

  /**
   * While a routine or a trigger runs as its definer, the connection belongs to that account. Its
   * own can then neither kill it nor find it in the process list.
   */
  @Override
  default boolean provesBusy(SQLException refusal) {
    return refusal.getErrorCode() == NOT_OWNER_OF_THREAD;
  }

  private boolean ask() throws SQLException {
    try (Connection other = openAnother();
        Statement statement = other.createStatement()) {
      return statement.executeQuery(LivenessCheck.processListQuery(id(), true)).next();
    }
  }
}
