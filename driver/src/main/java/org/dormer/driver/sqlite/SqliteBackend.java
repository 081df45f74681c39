package org.dormer.driver.sqlite;

import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.dormer.driver.result.Cell;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;

/** Runs backend queries on a SQLite connection. */
record SqliteBackend(SqliteVendor vendor, Execution execution) implements Backend {
  private static final Pattern CLEAN_UP = Pattern.compile("DROP |RELEASE |ROLLBACK");

  @Override
  public List<Column> describe(Sql query) {
    refreshSchemas(query);
    try (PreparedStatement statement = vendor.connection().prepareStatement(query.text())) {
      // A compiled statement does not notice when a new table hides the attached one that it reads.
      vendor.idle().close();
      ResultSetMetaData metaData = statement.getMetaData();
      List<Column> columns = new ArrayList<>();
      for (int column = 1; column <= metaData.getColumnCount(); column++) {
        DeclaredColumn origin =
            DeclaredColumn.of(metaData, column, vendor.calls().hasDeclaredType(statement, column));
        columns.add(new Column(metaData.getColumnLabel(column), DataType.DYNAMIC, origin));
      }
      return columns;
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  @Override
  public void execute(Sql statement) {
    try (PreparedStatement prepared = prepare(statement)) {
      execution.bind(statement, prepared);
      prepared.execute();
    } catch (SQLException e) {
      if (!CLEAN_UP.matcher(statement.text()).lookingAt() || !SqliteVendor.passesLater(e)) {
        throw new BackendException(e);
      }
      vendor.defer(statement.text());
    }
  }

  /** sqlite-jdbc counts the changes of triggers too, but only for a plain {@code executeUpdate}. */
  @Override
  public long write(Sql statement) {
    try (PreparedStatement prepared = prepare(statement)) {
      execution.bind(statement, prepared);
      long before = vendor.calls().totalChanges();
      execution.begin(prepared::cancel);
      try {
        prepared.execute();
      } finally {
        execution.end();
      }
      long total = vendor.calls().totalChanges() - before;
      return total == 0 || execution.isPlainUpdate() ? total : vendor.calls().changes();
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  /**
   * SQLite prepares by the schema that it has cached, and notices another connection's change only
   * when a statement starts. This one starts with the query's databases, and never runs the query.
   */
  private void refreshSchemas(Sql query) {
    try (Rows rows =
        read(
            Sql.concat("SELECT CASE WHEN changes() >= 0 THEN 1 ELSE EXISTS (", query, ") END"),
            List.of(),
            1)) {
      rows.next();
    }
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    try {
      return SqliteRows.open(vendor, execution, reuse(query), query, types.size());
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  private PreparedStatement reuse(Sql query) throws SQLException {
    checkValues(query);
    PreparedStatement idle =
        execution.timeoutSeconds() > 0 ? null : vendor.idle().take(query.text());
    return idle == null ? compile(query) : idle;
  }

  private static void checkValues(Sql sql) throws SQLException {
    for (Sql.Argument argument : sql.arguments()) {
      if (argument instanceof Sql.Value value
          && new Cell(value.vector(), value.row()).isMalformedText()) {
        throw DriverErrors.refusal(
            "Text that is not valid UTF-8 cannot go back to SQLite. CAST it AS BLOB inside the window.");
      }
    }
  }

  private PreparedStatement prepare(Sql sql) throws SQLException {
    checkValues(sql);
    return compile(sql);
  }

  private PreparedStatement compile(Sql sql) throws SQLException {
    PreparedStatement statement = vendor.connection().prepareStatement(sql.text());
    if (execution.timeoutSeconds() > 0) {
      statement.setQueryTimeout(execution.timeoutSeconds()); // It bounds the wait for a lock.
    }
    return statement;
  }
}
