package org.dormer.driver.standard;

import java.sql.SQLException;
import java.util.List;
import org.dormer.driver.result.WindowMetaData;
import org.dormer.rewriter.backend.Column;

/**
 * The metadata of a window result. A computed column has that of a CAST to its type, but no table.
 */
record StandardMetaData(List<Column> columns, List<VendorColumn> described)
    implements WindowMetaData {
  Column column(int column) throws SQLException {
    if (column < 1 || column > columns.size()) {
      throw new SQLException(
          "The result has no column " + column + ", only 1 to " + columns.size() + ".", "07009");
    }
    return columns.get(column - 1);
  }

  private VendorColumn of(int column) throws SQLException {
    column(column);
    return described.get(column - 1);
  }

  /** The description that has the names of a column and of its table. */
  private VendorColumn named(int column) throws SQLException {
    Column.Derived derived = column(column).derived();
    return derived != null && derived.outer() instanceof VendorColumn outer ? outer : of(column);
  }

  private boolean isComputed(int column) throws SQLException {
    return column(column).origin() == null;
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return column(column).label();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return isComputed(column) && column(column).derived() == null
        ? getColumnLabel(column)
        : named(column).name();
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return isComputed(column)
        ? column(column).type().nullable() ? columnNullable : columnNoNulls
        : of(column).nullable();
  }

  @Override
  public String getTableName(int column) throws SQLException {
    return named(column).table();
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    return named(column).schema();
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    return named(column).catalog();
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return of(column).type();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return of(column).typeName();
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return of(column).className();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return of(column).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return of(column).scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return of(column).displaySize();
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return of(column).signed();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return of(column).caseSensitive();
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    return of(column).searchable();
  }

  @Override
  public boolean isCurrency(int column) throws SQLException {
    return of(column).currency();
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    return of(column).autoIncrement();
  }

  @Override
  public boolean isReadOnly(int column) {
    return true;
  }

  @Override
  public boolean isWritable(int column) {
    return false;
  }

  @Override
  public boolean isDefinitelyWritable(int column) {
    return false;
  }
}
