package org.dormer.driver.standard;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.dormer.rewriter.backend.Column;

/** A column's metadata as the vendor reports it, apart from its label. */
record VendorColumn(
    String name,
    String table,
    String schema,
    String catalog,
    int type,
    String typeName,
    String className,
    int precision,
    int scale,
    int displaySize,
    int nullable,
    boolean signed,
    boolean caseSensitive,
    boolean searchable,
    boolean currency,
    boolean autoIncrement)
    implements Column.Origin {

  static VendorColumn of(ResultSetMetaData from, int column) throws SQLException {
    return new VendorColumn(
        from.getColumnName(column),
        from.getTableName(column),
        from.getSchemaName(column),
        from.getCatalogName(column),
        from.getColumnType(column),
        from.getColumnTypeName(column),
        from.getColumnClassName(column),
        from.getPrecision(column),
        from.getScale(column),
        from.getColumnDisplaySize(column),
        from.isNullable(column),
        from.isSigned(column),
        from.isCaseSensitive(column),
        from.isSearchable(column),
        from.isCurrency(column),
        from.isAutoIncrement(column));
  }
}
