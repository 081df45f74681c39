package org.dormer.driver.sqlite;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.dormer.driver.result.Cell;
import org.dormer.driver.result.FastPath;
import org.dormer.driver.result.Getter;
import org.dormer.driver.result.Presenter;
import org.dormer.rewriter.backend.Column;
import org.jspecify.annotations.Nullable;

/** Presents a window result as sqlite-jdbc would. */
final class SqlitePresenter implements Presenter {
  private final Connection connection;
  private final ValueRoundTrip roundTrip;
  private final List<Column> columns;
  private @Nullable PreparedStatement blank;
  private boolean wasNull;

  SqlitePresenter(Connection connection, ValueRoundTrip roundTrip, List<Column> columns) {
    this.connection = connection;
    this.roundTrip = roundTrip;
    this.columns = columns;
  }

  @Override
  public ResultSetMetaData metaData(Cell.Source currentRow) {
    return new SqliteMetaData(columns, currentRow, roundTrip);
  }

  @Override
  public ResultSet blank(boolean withRow) throws SQLException {
    if (blank == null) {
      blank =
          connection.prepareStatement(
              columns.stream()
                  .map(column -> "NULL AS " + ValueRoundTrip.quote(column.label()))
                  .collect(Collectors.joining(", ", "SELECT ", " LIMIT ?")));
    }
    blank.setBoolean(1, withRow);
    return blank.executeQuery();
  }

  @Override
  public FastPath fastPath(int column) {
    return FastPath.NATURAL;
  }

  @Override
  public <T extends @Nullable Object> T convert(int column, Cell cell, Getter<T> getter)
      throws SQLException {
    wasNull = cell.values().isNull(cell.row());
    return roundTrip.read(cell, getter);
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public boolean scrolls() {
    return false;
  }

  @Override
  public boolean startsOnFirstRow() {
    return true;
  }

  @Override
  public void close() throws SQLException {
    if (blank != null) {
      blank.close();
    }
  }
}
