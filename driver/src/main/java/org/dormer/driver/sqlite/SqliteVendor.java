package org.dormer.driver.sqlite;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.driver.result.Presenter;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Vendor;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.jspecify.annotations.Nullable;

/** The adapter for sqlite-jdbc, from 3.23 on. */
public final class SqliteVendor implements Vendor {
  private static final int SQLITE_INTERRUPT = 9;

  private final Connection connection;
  private final Echo echo;
  private @Nullable NativeCalls calls;

  public SqliteVendor(Connection connection) {
    this.connection = connection;
    echo = new Echo(connection);
  }

  @Override
  public Backend backend(Execution execution) {
    return new SqliteBackend(this, execution);
  }

  @Override
  public Presenter presenter(List<Column> columns, Statement caller) {
    return new SqlitePresenter(connection, echo, columns);
  }

  @Override
  public void discardResults(Statement statement) throws SQLException {
    statement.execute("SELECT 0 LIMIT 0");
  }

  @Override
  public SQLException cancelled() {
    return new SQLException(
        "[SQLITE_INTERRUPT] The query was cancelled (interrupted)", null, SQLITE_INTERRUPT);
  }

  Connection connection() {
    return connection;
  }

  NativeCalls calls() throws SQLException {
    if (calls == null) {
      calls = NativeCalls.of(connection);
    }
    return calls;
  }
}
