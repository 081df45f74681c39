package org.dormer.driver.mysql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.KeyRun;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.PreparedErrors;
import org.dormer.driver.wire.RowDecoder;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** Runs backend queries on a MySQL or MariaDB connection. */
record MysqlBackend(Connection connection, MysqlDriver driver, Execution execution)
    implements Backend {
  @Override
  public List<Column> describe(Sql query) {
    return run(query, true, this::columns);
  }

  private List<Column> columns(Sql query, boolean binary) throws SQLException {
    // A server that is sent the values apart knows their types only when it executes the query.
    try (MysqlQuery probe = start(query, binary)) {
      boolean prepareTells =
          driver.isServerPrepared(probe.statement())
              && !bindsOnServer(query)
              && !driver.cachesPreparedMetaData();
      ResultSetMetaData metaData =
          prepareTells ? probe.statement().getMetaData() : probe.execute().metaData();
      List<Column> columns = new ArrayList<>();
      for (ColumnDefinition column : driver.definitions(metaData)) {
        columns.add(
            new Column(
                column.name(), column.dataType(metaData.getPrecision(columns.size() + 1)), column));
      }
      return columns;
    }
  }

  /** Connector/J refuses every {@code executeUpdate} on a read-only connection, so none is used. */
  @Override
  public void execute(Sql statement) {
    execution.trail().command();
    try {
      MysqlDriver.Scope scope = driver.enter(execution.caller());
      try (scope;
          PreparedStatement prepared = driver.prepareOnClient(statement.text())) {
        execution.bind(statement, prepared);
        prepared.execute();
      }
    } catch (SQLException e) {
      throw new BackendException(disconnectIfLost(e));
    }
  }

  @Override
  public void await(Sql statement) {
    try (MysqlQuery running = start(statement, false)) {
      execution.trail().command();
      running.statement().execute();
    } catch (SQLException e) {
      throw execution.failure(disconnectIfLost(e));
    }
  }

  @Override
  public long write(Sql statement) {
    try (MysqlQuery running = start(statement, false)) {
      execution.trail().command();
      PreparedStatement prepared = running.statement();
      prepared.execute();
      execution.generated(KeyRun.of(prepared.getGeneratedKeys()));
      execution.warn(prepared.getWarnings());
      return prepared.getLargeUpdateCount();
    } catch (SQLException e) {
      throw execution.failure(disconnectIfLost(e));
    }
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    return read(query, types, RowDecoder.prefersBinary(types, likelyRows), false);
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    return read(query, types, false, true);
  }

  private Rows read(Sql query, List<DataType> types, boolean binary, boolean probe) {
    return run(query, binary, (sql, inBinary) -> rows(start(sql, inBinary), types, probe));
  }

  private interface Attempt<T> {
    T of(Sql query, boolean binary) throws SQLException;
  }

  /** Tries again as text if the server has failed at a query only because it was prepared. */
  private <T> T run(Sql query, boolean binary, Attempt<T> attempt) {
    try {
      try {
        return attempt.of(query, binary);
      } catch (SQLException e) {
        if (!PreparedErrors.mayBeLostColumn(e) || !(binary || bindsOnServer(query))) {
          throw e;
        }
        return attempt.of(asText(query).orElseThrow(() -> e), false);
      }
    } catch (SQLException e) {
      throw execution.failure(disconnectIfLost(e));
    }
  }

  /**
   * The query without parameters on the server, unless a literal would be another kind of value.
   */
  private Optional<Sql> asText(Sql query) throws SQLException {
    if (!bindsOnServer(query)) {
      return Optional.of(query);
    }
    Sql bound = new Sql("SELECT ?" + ", ?".repeat(query.arguments().size() - 1), query.arguments());
    String literals = inline(bound);
    return literals != null && encodings(bound).equals(encodings(Sql.of(literals)))
        ? Optional.ofNullable(inline(query)).map(Sql::of)
        : Optional.empty();
  }

  private List<Encoding> encodings(Sql query) {
    return describe(query).stream().map(column -> column.type().encoding()).toList();
  }

  private SQLException disconnectIfLost(SQLException error) {
    return LostConnection.isCauseOf(error) ? LostConnection.abort(connection, error) : error;
  }

  private Rows rows(MysqlQuery running, List<DataType> types, boolean probe) throws SQLException {
    try {
      return new MysqlRows(driver, execution, running, types, !probe);
    } catch (SQLException | RuntimeException e) {
      try (running) {
        throw e;
      }
    }
  }

  private MysqlQuery start(Sql query, boolean preferBinary) throws SQLException {
    execution.check();
    execution.trail().query();
    MysqlQuery started = new MysqlQuery(connection, driver, execution);
    try {
      prepare(query, preferBinary, started);
      return started;
    } catch (SQLException | RuntimeException e) {
      try (started) {
        throw e;
      }
    }
  }

  /**
   * A parameter that is sent apart gets another type than its literal would, so it goes the way
   * that the caller's would.
   */
  private void prepare(Sql query, boolean preferBinary, MysqlQuery into) throws SQLException {
    if (bindsOnServer(query)) {
      if (prepareOnServer(query.text(), into)) {
        execution.bind(query, into.statement());
        return;
      }
    } else if (preferBinary) {
      String text = query.arguments().isEmpty() ? query.text() : inline(query);
      if (text != null && prepareOnServer(text, into)) {
        return;
      }
    }
    into.use(driver.prepareOnClient(query.text()));
    execution.bind(query, into.statement());
  }

  private boolean bindsOnServer(Sql query) throws SQLException {
    Statement caller = execution.caller();
    return !query.arguments().isEmpty() && caller != null && driver.isServerPrepared(caller);
  }

  private @Nullable String inline(Sql query) throws SQLException {
    try (PreparedStatement statement = driver.prepareOnClient(query.text())) {
      execution.bind(query, statement);
      String text = driver.inline(statement);
      // Preparing scans for JDBC escapes again, which a parameter's value must never undergo.
      return text == null || text.indexOf('{') >= 0 ? null : text;
    }
  }

  private boolean prepareOnServer(String sql, MysqlQuery into) throws SQLException {
    try {
      into.use(driver.prepareOnServer(sql));
      return true;
    } catch (SQLException e) {
      if (PreparedErrors.declinesToPrepare(e)) {
        return false;
      }
      throw e;
    }
  }
}
