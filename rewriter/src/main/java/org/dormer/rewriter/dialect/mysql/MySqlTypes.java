package org.dormer.rewriter.dialect.mysql;

import java.util.Set;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;

/** The types that MySQL 8 gives to computed values. */
final class MySqlTypes {
  static final int MAX_PRECISION = 65;
  static final int MAX_SCALE = 30;

  static final DataType BOOLEAN = integer(1, false);
  static final DataType SIGNED = integer(21, false);
  static final DataType UNSIGNED = integer(21, true);
  static final DataType DOUBLE = DataType.of(SqlType.DOUBLE, 23, DataType.FLOATING);
  static final DataType TEXT = DataType.of(SqlType.TEXT, 16 << 20, 0);
  static final DataType JSON = DataType.of(SqlType.JSON, 16 << 20, 0);
  static final DataType BYTES = DataType.of(SqlType.BLOB, 16 << 20, 0);

  private static final int BIGINT_WIDTH = 10;

  private MySqlTypes() {}

  /** The integer type of a temporary table's column, which goes by the display width. */
  static DataType integer(long width, boolean unsigned) {
    DataType type =
        DataType.of(width < BIGINT_WIDTH ? SqlType.INT : SqlType.BIGINT, Math.min(width, 21), 0);
    return unsigned ? type.asUnsigned() : type;
  }

  static DataType decimal(long wholeDigits, int scale) {
    return DataType.of(
        SqlType.DECIMAL, Math.max(1, Math.min(MAX_PRECISION, wholeDigits + scale)), scale);
  }

  static DataType real(int scale) {
    return scale >= DataType.FLOATING ? DOUBLE : DataType.of(SqlType.DOUBLE, 17L + scale, scale);
  }

  static boolean isNumber(DataType type) {
    return type.encoding() == Encoding.EXACT || type.encoding() == Encoding.REAL;
  }

  static boolean isInteger(DataType type) {
    return type.encoding() == Encoding.EXACT && type.name() != SqlType.DECIMAL;
  }

  static boolean isUnsignedInteger(DataType type) {
    return isInteger(type)
        && (type.unsigned() || type.name() == SqlType.BIT || type.name() == SqlType.YEAR);
  }

  /** Whether the server rounds values of a floating-point type when it shows them. */
  static boolean isShownRounded(DataType type) {
    return type.name() == SqlType.FLOAT
        || (type.name() == SqlType.DOUBLE && type.scale() < DataType.FLOATING);
  }

  /** Whether no expression has this type unless it reads a column of it. */
  static boolean needsTable(DataType type) {
    return isShownRounded(type)
        || type.zerofill()
        || Set.of(SqlType.ENUM, SqlType.SET, SqlType.BIT).contains(type.name());
  }

  /** How many digits can stand before the point. A display width may promise too few. */
  static long wholeDigits(DataType type) {
    return switch (type.name()) {
      case DECIMAL -> type.precision() - type.scale();
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case MEDIUMINT -> 8;
      case INT -> 10;
      case YEAR -> 4;
      default -> 20;
    };
  }

  /** The type of a value that has been through a window function. */
  static DataType stored(DataType type) {
    return switch (type.name()) {
      case TINYINT, SMALLINT, MEDIUMINT, YEAR, BIT ->
          integer(type.precision(), isUnsignedInteger(type));
      case INT, BIGINT -> integer(Math.max(BIGINT_WIDTH, type.precision()), type.unsigned());
      case CHAR, ENUM, SET -> DataType.of(SqlType.VARCHAR, type.precision(), 0);
      case BINARY, NULL -> DataType.of(SqlType.VARBINARY, type.precision(), 0);
      default -> DataType.of(type.name(), type.precision(), type.scale());
    };
  }
}
