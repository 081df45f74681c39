package org.dormer.driver.sqlite;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.dormer.driver.result.Presenter;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Vendor;
import org.dormer.driver.vendor.WriteRules;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.jspecify.annotations.Nullable;

/** The adapter for sqlite-jdbc, from 3.23 on. */
public final class SqliteVendor implements Vendor {
  private static final int SQLITE_LOCKED = 6;
  private static final int SQLITE_INTERRUPT = 9;

  private final Connection connection;
  private final ValueRoundTrip roundTrip;
  private final List<String> cleanUp = new ArrayList<>(0);
  private final StatementCache idle = new StatementCache();
  private @Nullable NativeCalls calls;

  public SqliteVendor(Connection connection) {
    this.connection = connection;
    roundTrip = new ValueRoundTrip(connection);
  }

  @Override
  public Backend backend(Execution execution) {
    return new SqliteBackend(this, execution);
  }

  @Override
  public Presenter presenter(List<Column> columns, Statement caller) {
    return new SqlitePresenter(connection, roundTrip, columns);
  }

  @Override
  public void discardResults(Statement statement) throws SQLException {
    statement.execute("SELECT 0 LIMIT 0");
  }

  @Override
  public WriteRules writes() {
    return new SqliteWrites(this);
  }

  /** While a result of the caller's is open, SQLite drops no table and forgets no interrupt. */
  static boolean passesLater(SQLException error) {
    return error.getErrorCode() == SQLITE_LOCKED || error.getErrorCode() == SQLITE_INTERRUPT;
  }

  void defer(String sql) {
    cleanUp.add(sql);
  }

  @Override
  public void runDeferredCleanup() {
    cleanUp.removeIf(
        sql -> {
          try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return true;
          } catch (SQLException e) {
            return !passesLater(e);
          }
        });
  }

  @Override
  public void release() throws SQLException {
    if (!connection.isClosed()) {
      roundTrip.close();
      idle.close();
    }
  }

  @Override
  public SQLException cancelled() {
    return new SQLException(
        "[SQLITE_INTERRUPT] The query was cancelled (interrupted)", null, SQLITE_INTERRUPT);
  }

  Connection connection() {
    return connection;
  }

  ValueRoundTrip roundTrip() {
    return roundTrip;
  }

  StatementCache idle() {
    return idle;
  }

  NativeCalls calls() throws SQLException {
    if (calls == null) {
      calls = NativeCalls.of(connection);
    }
    return calls;
  }
}
