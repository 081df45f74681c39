package org.dormer.driver.sqlite;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.dormer.driver.result.Cell;
import org.dormer.driver.result.WindowMetaData;
import org.dormer.rewriter.backend.Column;
import org.jspecify.annotations.Nullable;

/** The metadata of a window result. As with sqlite-jdbc, types follow the current row. */
final class SqliteMetaData implements WindowMetaData {
  private final List<Column> columns;
  private final Cell.Source currentRow;
  private final ValueRoundTrip roundTrip;

  SqliteMetaData(List<Column> columns, Cell.Source currentRow, ValueRoundTrip roundTrip) {
    this.columns = columns;
    this.currentRow = currentRow;
    this.roundTrip = roundTrip;
  }

  private <T extends @Nullable Object> T ask(int column, ValueRoundTrip.Question<T> question)
      throws SQLException {
    // Where a column has no declared type, the driver looks for one in a CAST in its name. The
    // type's name then ends at the opening parenthesis, as a declared one does.
    String name =
        column(column).base() instanceof DeclaredColumn declared && declared.typeName() != null
            ? "cast(x as " + declared.typeName() + "()"
            : column(column).label();
    return roundTrip.ask(question, name, currentRow.cell(column));
  }

  private Column column(int column) throws SQLException {
    if (column < 1 || column > columns.size()) {
      throw new SQLException("column " + column + " out of bounds [1," + columns.size() + "]");
    }
    return columns.get(column - 1);
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    return column(column).base() instanceof DeclaredColumn declared
        ? declared.autoIncrement()
        : ask(column, ResultSetMetaData::isAutoIncrement);
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return ask(column, ResultSetMetaData::isCaseSensitive);
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    return ask(column, ResultSetMetaData::isSearchable);
  }

  @Override
  public boolean isCurrency(int column) throws SQLException {
    return ask(column, ResultSetMetaData::isCurrency);
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return column(column).base() instanceof DeclaredColumn declared
        ? declared.nullable()
        : ask(column, ResultSetMetaData::isNullable);
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return ask(column, ResultSetMetaData::isSigned);
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return ask(column, ResultSetMetaData::getColumnDisplaySize);
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return column(column).label();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return column(column).label();
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    return ask(column, ResultSetMetaData::getSchemaName);
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return column(column).base() instanceof DeclaredColumn declared && declared.typeName() != null
        ? declared.precision()
        : ask(column, ResultSetMetaData::getPrecision);
  }

  @Override
  public int getScale(int column) throws SQLException {
    return column(column).base() instanceof DeclaredColumn declared && declared.typeName() != null
        ? declared.scale()
        : ask(column, ResultSetMetaData::getScale);
  }

  @Override
  public String getTableName(int column) throws SQLException {
    return column(column).base() instanceof DeclaredColumn declared
        ? declared.table()
        : ask(column, ResultSetMetaData::getTableName);
  }

  @Override
  public @Nullable String getCatalogName(int column) throws SQLException {
    return column(column).base() instanceof DeclaredColumn declared
        ? declared.catalog()
        : ask(column, ResultSetMetaData::getCatalogName);
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return isUntyped(column) ? Types.NUMERIC : ask(column, ResultSetMetaData::getColumnType);
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return isUntyped(column) ? "NUMERIC" : ask(column, ResultSetMetaData::getColumnTypeName);
  }

  /**
   * Without a row, a computed column is NUMERIC to the current driver and NULL to the old one.
   * Spark takes its types from an empty result, and would read nothing but NULLs from such a
   * column.
   */
  @SuppressWarnings("ReferenceEquality") // A row's own NULL is another cell.
  private boolean isUntyped(int column) throws SQLException {
    return currentRow.cell(column) == Cell.NULL
        && ask(column, ResultSetMetaData::getColumnType) == Types.NULL;
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    return ask(column, ResultSetMetaData::isReadOnly);
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    return ask(column, ResultSetMetaData::isWritable);
  }

  @Override
  public boolean isDefinitelyWritable(int column) throws SQLException {
    return ask(column, ResultSetMetaData::isDefinitelyWritable);
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return ask(column, ResultSetMetaData::getColumnClassName);
  }
}
