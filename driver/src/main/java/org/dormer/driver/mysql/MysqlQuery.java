package org.dormer.driver.mysql;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Watchdog;
import org.jspecify.annotations.Nullable;

/** One backend query, from its preparation until the connection is ready for the next. */
final class MysqlQuery implements AutoCloseable {
  private static final int QUERY_INTERRUPTED = 1317;

  private final Connection connection;
  private final MysqlDriver driver;
  private final Execution execution;
  private final MysqlDriver.Scope scope;
  private MysqlDriver.@Nullable Scope textScope;
  private @Nullable PreparedStatement statement;

  /** Set while the server has more to send. */
  private MysqlDriver.@Nullable RowSource rows;

  MysqlQuery(Connection connection, MysqlDriver driver, Execution execution) throws SQLException {
    this.connection = connection;
    this.driver = driver;
    this.execution = execution;
    MysqlLine line = driver.line();
    execution.dependOn(line);
    // Preparing waits for metadata locks, so it too must be open to an interrupt.
    execution.begin(line);
    try {
      scope = driver.enter(execution.caller());
    } catch (SQLException | RuntimeException e) {
      execution.end();
      throw e;
    }
  }

  void use(PreparedStatement prepared) {
    statement = prepared;
  }

  PreparedStatement statement() {
    return requireNonNull(statement);
  }

  /** Like {@link #execute}, for a query whose values will be read. */
  MysqlDriver.Stream executeForValues() throws SQLException {
    textScope = driver.keepTextWhole();
    return execute();
  }

  MysqlDriver.Stream execute() throws SQLException {
    statement().setMaxRows(0); // The URL may set a default.
    MysqlDriver.Stream stream = driver.stream(statement());
    rows = stream.rows();
    return stream;
  }

  /** The payload of the next row, or null after the last. */
  byte @Nullable [] next() throws SQLException {
    MysqlDriver.RowSource source = rows;
    if (source == null) {
      return null;
    }
    try {
      byte[] payload = source.next();
      execution.noteArrival();
      if (payload == null) {
        rows = null;
      }
      return payload;
    } catch (SQLException e) {
      rows = null;
      throw LostConnection.isCauseOf(e) ? LostConnection.abort(connection, e) : e;
    }
  }

  @Override
  public void close() throws SQLException {
    try (scope;
        MysqlDriver.Scope text = textScope;
        PreparedStatement closing = statement) {
      boolean killed;
      try {
        skipRemainingRows();
      } finally {
        killed = execution.end();
      }
      if (killed) {
        absorbKill(closing);
      }
    }
  }

  /** The protocol has no way to decline rows but to kill the query. */
  private void skipRemainingRows() throws SQLException {
    if (rows != null) {
      Watchdog watchdog = execution.hurry();
      try (watchdog) {
        while (next() != null) {}
      } catch (SQLException e) {
        ignoreInterrupt(e);
      }
    }
  }

  /** An old server holds a kill that came too late against the next statement. */
  private void absorbKill(@Nullable Statement killed) throws SQLException {
    if (killed != null) {
      killed.close();
    }
    try (Statement next = connection.createStatement()) {
      next.execute("DO 0");
    } catch (SQLException e) {
      ignoreInterrupt(e);
    }
  }

  private static void ignoreInterrupt(SQLException error) throws SQLException {
    if (error.getErrorCode() != QUERY_INTERRUPTED) {
      throw error;
    }
  }
}
