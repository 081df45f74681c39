package org.dormer.driver;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.dormer.driver.mysql.connector.MySqlVendor;
import org.dormer.driver.result.Cell;
import org.dormer.driver.result.Lease;
import org.dormer.driver.result.Presenter;
import org.dormer.driver.result.ResultOwner;
import org.dormer.driver.result.WindowResultSet;
import org.dormer.driver.sqlite.SqliteVendor;
import org.dormer.driver.standard.StandardVendor;
import org.dormer.driver.vendor.DiagnosticsTracker;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.KeyRange;
import org.dormer.driver.vendor.UnknownVendor;
import org.dormer.driver.vendor.Vendor;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.dialect.mysql.ParseSettings;
import org.dormer.rewriter.function.FunctionCatalog;
import org.dormer.rewriter.session.QueryResult;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.Session;
import org.dormer.rewriter.session.Settings;
import org.dormer.rewriter.session.WindowQuery;
import org.dormer.rewriter.session.WindowWrite;
import org.dormer.rewriter.session.mysql8.MySql8Emulation.Timing;
import org.dormer.rewriter.syntax.Grammar;
import org.jspecify.annotations.Nullable;

/** The part of a connection that routes statements and runs those with windows. */
final class WindowRunner {
  private static final Route TO_VENDOR = new Route.PassThrough(false);

  /** The products whose dialects need more of a driver than JDBC offers. */
  private static final Set<String> OWN_DIALECTS = Set.of("MySQL", "MariaDB", "SQLite");

  private final Vendor vendor;
  private final Session session;
  private final boolean reportsMySql8;

  /** For what the session asks of the database outside a window query. */
  private final Backend housekeeping;

  private final PreparedSettings preparedSettings;

  /** Held during a window query, whose backend queries no other statement may come between. */
  private final Lock lock = new ReentrantLock();

  private final Set<Lease> leases = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Execution running;
  private volatile boolean closed;

  /** Of the connection's last statement, if Dormer ran it. */
  private @Nullable DiagnosticsTracker diagnostics;

  WindowRunner(Connection connection, Settings settings) throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    String driver = metaData.getDriverName();
    Product product = StandardVendor.product(metaData);
    session = Session.announcedAs(product, settings, () -> dataSource(metaData, product));
    vendor =
        switch (driver) {
          case "SQLite JDBC", "SQLiteJDBC" -> new SqliteVendor(connection);
          case "MySQL Connector/J" -> MySqlVendor.connectorJ(connection);
          case "MySQL Connector Java" -> MySqlVendor.connectorJ5(connection);
          case "MariaDB Connector/J" -> MySqlVendor.mariaDb(connection);
          default ->
              OWN_DIALECTS.contains(product.name())
                  ? new UnknownVendor(driver)
                  : new StandardVendor(connection, product);
        };
    reportsMySql8 = settings.mySql8Emulation(product).isPresent();

    housekeeping = vendor.backend(new Execution(null, List.of()));
    preparedSettings = new PreparedSettings(housekeeping);
  }

  /** MySQL's dialect asks for the account itself, since that can change on an open connection. */
  private static Object dataSource(DatabaseMetaData metaData, Product product) {
    try {
      return Arrays.asList(
          metaData.getDriverName(),
          metaData.getDriverVersion(),
          metaData.getURL(),
          OWN_DIALECTS.contains(product.name()) ? null : metaData.getUserName());
    } catch (SQLException e) {
      throw new BackendException(e);
    }
  }

  Vendor vendor() {
    return vendor;
  }

  /** The names of the functions that may stand before OVER, thanks to Dormer. */
  Set<String> functions() {
    return vendor instanceof UnknownVendor || passesEverything()
        ? Set.of()
        : FunctionCatalog.names();
  }

  boolean passesEverything() {
    lock.lock();
    try {
      return session.passesEverything(housekeeping);
    } finally {
      lock.unlock();
    }
  }

  /** Whether the metadata reports MySQL 8.0 in place of an older version. */
  boolean reportsMySql8() {
    return reportsMySql8;
  }

  /** Routes a text that is only being prepared or added to a batch. */
  Route routeForLater(@Nullable String sql) throws SQLException {
    return route(sql, Timing.LATER, () -> new Execution(null, List.of()));
  }

  /**
   * Decides where a text goes.
   *
   * @param start begins the execution by which a probe of the database can be stopped
   */
  Route route(@Nullable String sql, Timing timing, Supplier<Execution> start) throws SQLException {
    Lease.endAbandoned();
    if (sql == null) {
      return TO_VENDOR; // The vendor's driver reports the null.
    }
    lock.lock();
    try (LazyBackend lazy = new LazyBackend(start)) {
      Route route = session.route(sql, timing, lazy);
      if (!(route instanceof Route.PassThrough) && sql.indexOf('{') >= 0) {
        route = session.route(vendor.translateEscapes(sql), timing, lazy);
      }
      lazy.checkNotStopped();
      return route;
    } finally {
      lock.unlock();
    }
  }

  /** Most texts are routed without a probe, so the execution begins only with the first. */
  private final class LazyBackend extends ForwardingBackend implements AutoCloseable {
    private final Supplier<Execution> start;
    private @Nullable Execution execution;
    private @Nullable Backend backend;

    LazyBackend(Supplier<Execution> start) {
      this.start = start;
    }

    @Override
    protected Backend next() {
      if (backend == null) {
        execution = start.get();
        running = execution;
        backend = execution.meter().watch(vendor.backend(execution));
      }
      return backend;
    }

    void checkNotStopped() throws SQLException {
      Optional<SQLException> stopped =
          Optional.ofNullable(execution).flatMap(Execution::stopReason);
      if (stopped.isPresent()) {
        throw stopped.get();
      }
    }

    @Override
    public void close() {
      if (execution != null) {
        running = null;
        execution.close();
      }
    }
  }

  Grammar grammar(String sql) throws SQLException {
    lock.lock();
    try {
      return session.grammar(sql, housekeeping);
    } finally {
      lock.unlock();
    }
  }

  void beforePassThrough(@Nullable String sql, Route route) throws SQLException {
    if (route instanceof Route.PassThrough passThrough) {
      lock.lock();
      try {
        if (sql != null && diagnostics != null && diagnostics.mayBeStale()) {
          diagnostics.check(session.diagnosticsRequests(sql));
        }
        diagnostics = null;
        vendor.runDeferredCleanup();
        if (passThrough.mayChangeSchema()) {
          preparedSettings.forget();
        }
        session.beforePassThrough(passThrough, housekeeping);
      } finally {
        lock.unlock();
      }
    }
  }

  /** The settings that a statement of Dormer's is to keep; null if the vendor's would keep none. */
  @Nullable ParseSettings settingsOf(Route route, Statement placeholder) throws SQLException {
    lock.lock();
    try {
      return route instanceof Route.PassThrough || !vendor.isPreparedOnMySql(placeholder)
          ? null
          : preparedSettings.current();
    } finally {
      lock.unlock();
    }
  }

  <T> T under(ParseSettings prepared, String sql, PreparedSettings.Work<T> work)
      throws SQLException {
    lock.lock();
    try {
      return preparedSettings.under(prepared, sql, work);
    } finally {
      lock.unlock();
    }
  }

  void noteChangeOfDatabase() {
    preparedSettings.forget();
  }

  ResultSetMetaData describe(WindowQuery query, Execution execution, Statement caller)
      throws SQLException {
    lock.lock();
    try {
      return vendor
          .presenter(query.describe(vendor.backend(execution)), caller)
          .metaData(column -> Cell.NULL);
    } finally {
      lock.unlock();
    }
  }

  /** Runs a query to its end. {@code caller} is the vendor's statement behind {@code owner}. */
  WindowResultSet run(WindowQuery query, Execution execution, Statement caller, ResultOwner owner)
      throws SQLException {
    Lease.endAbandoned();
    // A driver from before JDBC 4.2 answers the first with zero.
    long maxRows = Math.max(caller.getLargeMaxRows(), caller.getMaxRows());
    lock.lock();
    running = execution;
    diagnostics = execution.diagnostics();
    try {
      checkOpen();
      vendor.runDeferredCleanup();
      vendor.beforeQuery();
      QueryResult result = execution.run(query, vendor.backend(execution), maxRows);
      execution.diagnostics().succeeded();
      try {
        Presenter presenter = vendor.presenter(result.columns(), caller);
        return new WindowResultSet(result, presenter, owner, caller.getFetchSize(), leases);
      } catch (SQLException | RuntimeException e) {
        result.close();
        throw e;
      }
    } finally {
      running = null;
      lock.unlock();
      log(execution);
    }
  }

  WriteOutcome run(WindowWrite write, Execution execution) throws SQLException {
    lock.lock();
    running = execution;
    diagnostics = execution.diagnostics();
    try {
      checkOpen();
      vendor.runDeferredCleanup();
      long count = execution.run(write, vendor.backend(execution));
      execution.diagnostics().succeeded();
      return new WriteOutcome(
          count, KeyRange.ofOneWrite(execution.keys(), count), execution.warnings());
    } finally {
      running = null;
      lock.unlock();
      log(execution);
    }
  }

  /**
   * A close that found nothing running goes on to the vendor's, which would then share a streamed
   * result with this thread: each could wait for a row that the other has read.
   */
  private void checkOpen() throws SQLException {
    if (closed) {
      throw new SQLNonTransientConnectionException("The connection is closed.", "08003");
    }
  }

  /** Without the SQL, which may hold private values. */
  private static void log(Execution execution) {
    Log.LOGGER.log(Level.DEBUG, () -> "A window statement ended: " + execution.meter().stats());
  }

  /** Starting the logging system takes time that a connection without windows is spared. */
  private static final class Log {
    static final System.Logger LOGGER = System.getLogger("org.dormer.driver");
  }

  /** Stops the query that is running, waits for it, and frees all results. */
  void close() throws SQLException {
    abort();
    lock.lock();
    try {
      leases.forEach(Lease::end);
      vendor.release();
    } finally {
      lock.unlock();
    }
    Lease.endAbandoned();
  }

  /** The connection stays open after all. */
  void reopen() {
    closed = false;
  }

  /** Like {@link #close}, without waiting. */
  void abort() {
    closed = true;
    Execution execution = running;
    if (execution != null) {
      execution.cancel(vendor.cancelled());
    }
    leases.forEach(Lease::end);
  }
}
