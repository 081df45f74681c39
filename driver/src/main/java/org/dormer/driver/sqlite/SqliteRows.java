package org.dormer.driver.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.dormer.driver.result.Cell;
import org.dormer.driver.vendor.BatchedRows;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Internals;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** The rows of a SQLite query, read with two native calls for each value. */
final class SqliteRows extends BatchedRows {
  private static final Cell LETTER = new Cell(new Vector(1), 0);

  static {
    LETTER.values().addText("a");
  }

  private final SqliteVendor vendor;
  private final String sql;
  private final NativeCalls calls;
  private final PreparedStatement statement;
  private final ResultSet result;
  private long pointer;
  private @Nullable Boolean storesUtf8;

  private SqliteRows(
      SqliteVendor vendor, Execution execution, PreparedStatement statement, String sql, int width)
      throws SQLException {
    super(execution, width);
    this.vendor = vendor;
    this.sql = sql;
    this.calls = vendor.calls();
    this.statement = statement;

    this.result = statement.executeQuery();
    if (width > 0 && result.getMetaData().getColumnCount() != width) {
      throw DriverErrors.changedColumns("it has other columns");
    }
  }

  static Rows open(
      SqliteVendor vendor, Execution execution, PreparedStatement statement, Sql query, int width)
      throws SQLException {
    try {

      execution.bind(query, statement);
      execution.begin(statement::cancel);
      return new SqliteRows(vendor, execution, statement, query.text(), width);
    } catch (SQLException | RuntimeException e) {
      try (statement) {
        execution.end();
        throw e;
      }
    }
  }

  @Override
  protected int fill(Vector[] columns) throws SQLException {
    synchronized (calls.database) {
      pointer = calls.pointer(statement);
      return super.fill(columns);
    }
  }

  @Override
  protected long readRow(Vector[] columns) throws SQLException {
    if (!result.next()) {
      return END;
    }
    long bytes = 0;
    for (int column = 0; column < columns.length; column++) {
      bytes += read(column, columns[column]);
    }
    return bytes;
  }

  /** Appends one value, and returns the length of a text or blob. */
  private int read(int column, Vector into) throws SQLException {
    Object database = calls.database;
    Object numbers = calls.numberReader;
    try {
      switch ((int) calls.columnType.invokeExact(numbers, pointer, column)) {
        case NativeCalls.INTEGER ->
            into.addInteger((long) calls.columnLong.invokeExact(numbers, pointer, column));
        case NativeCalls.FLOAT ->
            into.addReal((double) calls.columnDouble.invokeExact(numbers, pointer, column));
        case NativeCalls.TEXT -> {
          byte[] text =
              storesUtf8()
                  ? (byte[]) calls.columnBlob.invokeExact(database, pointer, column)
                  : result.getString(column + 1).getBytes(UTF_8);
          into.addText(text, 0, text.length);
          return text.length;
        }
        case NativeCalls.BLOB -> {
          byte[] blob = (byte[]) calls.columnBlob.invokeExact(database, pointer, column);
          into.addBlob(blob, 0, blob.length);
          return blob.length;
        }
        default -> into.addNull();
      }
      return 0;
    } catch (Throwable thrown) {
      throw Internals.rethrow(thrown);
    }
  }

  /** A text read as a blob has the database's encoding. */
  private boolean storesUtf8() throws SQLException {
    if (storesUtf8 == null) {
      storesUtf8 = vendor.roundTrip().read(LETTER, ResultSet::getBytes).length == 1;
    }
    return storesUtf8;
  }

  @Override
  protected void release(boolean exhausted) throws SQLException {
    boolean interrupted = execution.end();
    if (exhausted && !interrupted && execution.timeoutSeconds() == 0) {
      result.close();
      vendor.idle().give(sql, statement);
    } else {
      statement.close();
    }
  }
}
