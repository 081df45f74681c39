package org.dormer.driver.sqlite;

import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.dormer.driver.result.Cell;
import org.dormer.driver.vendor.Errors;
import org.dormer.driver.vendor.Execution;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;

/** Runs backend queries on a SQLite connection. */
record SqliteBackend(SqliteVendor vendor, Execution execution) implements Backend {
  @Override
  public List<Column> describe(Sql query) {
    execution.check();
    try (PreparedStatement statement = vendor.connection().prepareStatement(query.text())) {
      ResultSetMetaData metaData = statement.getMetaData();
      List<Column> columns = new ArrayList<>();
      for (int column = 1; column <= metaData.getColumnCount(); column++) {
        Declaration origin =
            Declaration.of(metaData, column, vendor.calls().hasDeclaredType(statement, column));
        columns.add(new Column(metaData.getColumnLabel(column), DataType.DYNAMIC, origin));
      }
      return columns;
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  @Override
  public void execute(Sql statement) {
    write(statement);
  }

  @Override
  public long write(Sql statement) {
    try (PreparedStatement prepared = vendor.connection().prepareStatement(statement.text())) {
      execution.bind(statement, prepared);
      return prepared.executeUpdate();
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  @Override
  public Rows read(Sql query, List<DataType> types) {
    try {
      for (Sql.Argument argument : query.arguments()) {
        if (argument instanceof Sql.Value value
            && new Cell(value.vector(), value.row()).isMalformedText()) {
          throw Errors.refusal(
              "An expression around a window reads text that is not valid UTF-8. CAST it AS BLOB inside the window.");
        }
      }
      return SqliteRows.open(vendor, execution, query, types.size());
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }
}
