package org.dormer.proxy.gateway.database;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.dormer.driver.DormerDriver;
import org.dormer.proxy.gateway.statement.Failure;

/**
 * Opens the connections of clients, and bounds their number. None is handed out twice, since SQL
 * can change a connection in ways that nothing resets. A pool would therefore only add its own pace
 * of opening them, which a burst of clients outruns.
 */
final class Connections {
  private static final long VACANCY_SECONDS = 5;
  private static final long LOGIN_SECONDS = 30;

  private final String url;
  private final Properties properties;
  private final ClassLoader drivers;
  private final int most;
  private final Semaphore vacancies;

  Connections(String vendorUrl, Properties properties, ClassLoader drivers, int most) {
    url = "jdbc:dormer:" + vendorUrl.substring("jdbc:".length());
    this.properties = properties;
    this.drivers = drivers;
    this.most = most;
    vacancies = new Semaphore(most, true);
  }

  /** A connection that does not count. An error is the driver's own, and may quote the URL. */
  Connection open() throws SQLException {
    CompletableFuture<Connection> opening = new CompletableFuture<>();
    Thread thread = new Thread(() -> connect(opening), "dormer-login");
    thread.setDaemon(true);
    thread.setContextClassLoader(drivers); // Through it, Dormer's driver finds the vendor's.
    thread.start();
    try {
      return opening.orTimeout(LOGIN_SECONDS, TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getCause());
    }
  }

  private void connect(CompletableFuture<Connection> opening) {
    try {
      Connection connection = requireNonNull(new DormerDriver().connect(url, properties));
      if (!opening.complete(connection)) {
        connection.close(); // It came too late.
      }
    } catch (SQLException | RuntimeException | LinkageError e) {
      opening.completeExceptionally(e);
    }
  }

  Connection borrow() throws SQLException {
    if (!awaitVacancy()) {
      throw Failure.TOO_MANY_CONNECTIONS.because(
          "None of the gateway's %d database connections became free.".formatted(most));
    }
    try {
      return open();
    } catch (SQLException notForClients) {
      vacancies.release();
      throw Failure.UNREACHABLE.because("The gateway cannot reach its database.");
    }
  }

  private boolean awaitVacancy() {
    try {
      return vacancies.tryAcquire(VACANCY_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Closes a borrowed connection. Some drivers would commit its open transaction. */
  void discard(Connection connection) throws SQLException {
    try (connection) {
      if (!connection.isClosed() && !connection.getAutoCommit()) {
        connection.rollback();
      }
    } finally {
      vacancies.release();
    }
  }
}
