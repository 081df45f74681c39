package org.dormer.driver.standard;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.dormer.driver.vendor.BatchedRows;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;

/** The rows of a query, read through JDBC's getters. */
final class StandardRows extends BatchedRows {
  private final PreparedStatement statement;
  private final ResultSet result;
  private final DataType[] types;
  private final JdbcValues values;

  /** Runs a query. The statement is closed with the rows, but not if this fails. */
  StandardRows(
      Execution execution, PreparedStatement statement, List<DataType> types, JdbcValues values)
      throws SQLException {
    super(execution, types.size());
    this.statement = statement;
    this.values = values;
    this.types = types.toArray(DataType[]::new);
    for (DataType type : types) {
      if (type.name() == SqlType.OPAQUE) {
        throw DriverErrors.refusal(
            "Dormer cannot hold values of the type "
                + type.declared()
                + ". Leave the column out, or CAST it to a VARCHAR.");
      }
    }
    result = statement.executeQuery();
    checkTypes(result.getMetaData());
  }

  /**
   * Getters convert in silence, so they would hide that a column has changed since it was
   * described.
   */
  private void checkTypes(ResultSetMetaData found) throws SQLException {
    if (types.length > 0 && found.getColumnCount() != types.length) {
      throw DriverErrors.changedColumns("it has other columns");
    }
    for (int column = 1; column <= types.length; column++) {
      SqlType actual =
          JdbcTypes.name(
              found.getColumnType(column),
              found.getColumnTypeName(column),
              found.getPrecision(column));
      SqlType expected = types[column - 1].name();
      if (expected != SqlType.NULL && family(actual) != family(expected)) {
        throw DriverErrors.changedColumns("a column is now " + found.getColumnTypeName(column));
      }
    }
  }

  private static SqlType family(SqlType type) {
    return switch (type) {
      case TINYINT, SMALLINT, INT -> SqlType.BIGINT;
      case DECFLOAT -> SqlType.DECIMAL;
      case CHAR, TEXT -> SqlType.VARCHAR;
      case BINARY, BLOB -> SqlType.VARBINARY;
      default -> type;
    };
  }

  @Override
  protected long readRow(Vector[] columns) throws SQLException {
    if (!result.next()) {
      return END;
    }
    long bytes = 0;
    for (int i = 0; i < columns.length; i++) {
      bytes += values.read(result, i + 1, types[i], columns[i]);
    }
    return bytes;
  }

  @Override
  protected void release(boolean exhausted) throws SQLException {
    execution.end();
    statement.close();
  }
}
