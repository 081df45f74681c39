package org.dormer.driver.standard;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.standard.Engine;

/** The type that Dormer gives a column of the vendor's. */
final class JdbcTypes {
  /** The types outside JDBC's list, or misfiled in it, whose text says all about a value. */
  private static final Pattern PRINTED =
      Pattern.compile("(?i)UUID|INTERVAL.*|.* WITH TIME ZONE|TIME(STAMP)?TZ");

  /** UCanAccess reports too few for CURRENCY. */
  private static final int CURRENCY_DIGITS = 19;

  private static final int NANOSECOND_DIGITS = 9;

  private final Connection connection;
  private final Engine engine;

  JdbcTypes(Connection connection, Engine engine) {
    this.connection = connection;
    this.engine = engine;
  }

  /**
   * The type of a result.
   *
   * @param trustsScales whether a computed decimal has no more digits than are reported
   */
  DataType of(VendorColumn column, boolean trustsScales) throws SQLException {
    SqlType name = name(column.type(), column.typeName(), column.precision());
    if (name == SqlType.DECIMAL && !hasItsScale(column, trustsScales)) {
      name = SqlType.DECFLOAT;
    }
    int scale =
        switch (name) {
          case DECIMAL -> column.scale();
          // H2 reports too few digits for an expression, and HSQLDB none for an interval.
          case LOCAL_TIME, LOCAL_TIMESTAMP, PRINTED ->
              engine.isH2() || column.typeName().startsWith("INTERVAL")
                  ? NANOSECOND_DIGITS
                  : column.scale();
          case FLOAT, DOUBLE -> DataType.FLOATING;
          default -> 0;
        };
    int least = engine == Engine.ACCESS && name == SqlType.DECIMAL ? CURRENCY_DIGITS : 0;
    return new DataType(
        name, Math.max(least, column.precision()), scale, false, false, true, column.typeName());
  }

  static SqlType name(int type, String typeName, int precision) {
    if (PRINTED.matcher(typeName).matches()) {
      return SqlType.PRINTED;
    }
    return switch (type) {
      case Types.NULL -> SqlType.NULL;
      case Types.BOOLEAN -> SqlType.BOOLEAN;
      case Types.BIT ->
          precision <= 1 && !typeName.equals("BIT") ? SqlType.BOOLEAN : SqlType.OPAQUE;
      case Types.TINYINT -> SqlType.TINYINT;
      case Types.SMALLINT -> SqlType.SMALLINT;
      case Types.INTEGER -> SqlType.INT;
      case Types.BIGINT -> SqlType.BIGINT;
      case Types.DECIMAL, Types.NUMERIC -> SqlType.DECIMAL;
      case Types.REAL -> SqlType.FLOAT;
      case Types.FLOAT, Types.DOUBLE -> SqlType.DOUBLE;
      case Types.DATE -> SqlType.LOCAL_DATE;
      case Types.TIME -> SqlType.LOCAL_TIME;
      case Types.TIMESTAMP -> SqlType.LOCAL_TIMESTAMP;
      case Types.CHAR, Types.NCHAR -> SqlType.CHAR;
      case Types.VARCHAR, Types.NVARCHAR -> SqlType.VARCHAR;
      case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB -> SqlType.TEXT;
      case Types.BINARY -> SqlType.BINARY;
      case Types.VARBINARY -> SqlType.VARBINARY;
      case Types.LONGVARBINARY, Types.BLOB -> SqlType.BLOB;
      default -> SqlType.OPAQUE;
    };
  }

  /**
   * H2 1.4 reports a scale for a product or a view's column too, but only a table holds values to
   * it.
   */
  private boolean hasItsScale(VendorColumn column, boolean trustsScales) throws SQLException {
    if (column.typeName().equals("DECFLOAT") || column.scale() >= Short.MAX_VALUE) {
      return false;
    } else if (trustsScales) {
      return true;
    } else if (column.precision() == 0
        || column.scale() < 0
        || column.table() == null
        || column.table().isEmpty()) {
      return false;
    }
    DatabaseMetaData metaData = connection.getMetaData();
    try (ResultSet tables = metaData.getTables(null, column.schema(), column.table(), null)) {
      while (tables.next()) {
        if (tables.getString("TABLE_NAME").equals(column.table())) {
          return tables.getString("TABLE_TYPE").contains("TABLE");
        }
      }
      return false;
    }
  }
}
