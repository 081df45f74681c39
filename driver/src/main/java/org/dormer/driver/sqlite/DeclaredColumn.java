package org.dormer.driver.sqlite;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.dormer.rewriter.backend.Column;
import org.jspecify.annotations.Nullable;

/**
 * The part of a column's metadata that does not follow the current row.
 *
 * @param typeName the declared type without its parameters; null for an expression
 */
record DeclaredColumn(
    @Nullable String typeName,
    @Nullable String catalog,
    String table,
    int precision,
    int scale,
    int nullable,
    boolean autoIncrement)
    implements Column.Origin {
  static DeclaredColumn of(ResultSetMetaData metaData, int column, boolean declared)
      throws SQLException {
    int precision = 0;
    int scale = 0;
    try {
      precision = metaData.getPrecision(column);
      scale = metaData.getScale(column);
    } catch (NumberFormatException e) {
      // SQLite accepts a type such as DECIMAL(10.2), whose parameters the driver cannot read.
    }
    return new DeclaredColumn(
        declared ? metaData.getColumnTypeName(column) : null,
        metaData.getCatalogName(column),
        metaData.getTableName(column),
        precision,
        scale,
        metaData.isNullable(column),
        metaData.isAutoIncrement(column));
  }

  @Override
  public boolean isExpression() {
    return table.isEmpty();
  }
}
