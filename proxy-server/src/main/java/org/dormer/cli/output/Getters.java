package org.dormer.cli.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.RealText;

/** Chooses how a column is read: as the database's own client shows it, and with little work. */
final class Getters {
  /** Reads a column of the current row. */
  interface Getter {
    Cell get(ResultSet row, int column) throws SQLException;
  }

  private Getters() {}

  static Getter of(DatabaseMetaData database, ResultSetMetaData columns, int column)
      throws SQLException {
    return switch (database.getDatabaseProductName()) {
      case "SQLite" -> Getters::byValue;
      case "MySQL", "MariaDB" ->
          mySql(columns, column, database.getDriverName().startsWith("MySQL"));
      // H2 and HSQLDB file a UUID under BINARY.
      default ->
          standard(
              columns.getColumnTypeName(column).equals("UUID")
                  ? Types.VARCHAR
                  : columns.getColumnType(column));
    };
  }

  private static Getter standard(int type) {
    return switch (type) {
      case Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.DECIMAL,
          Types.NUMERIC,
          Types.REAL,
          Types.FLOAT,
          Types.DOUBLE ->
          (row, column) -> Cell.number(row.getString(column));
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          (row, column) -> Cell.bytes(row.getBytes(column));
      case Types.BIT, Types.BOOLEAN -> Getters::byValue;
      default -> (row, column) -> Cell.text(row.getString(column));
    };
  }

  /** Connector/J's {@code getString} parses a number or a date, and prints it slowly, its way. */
  private static Getter mySql(ResultSetMetaData columns, int index, boolean connectorJ)
      throws SQLException {
    int type = columns.getColumnType(index);
    // Only an unsigned column can be ZEROFILL, or too large for a long.
    boolean signed = columns.isSigned(index);
    // Connector/J reports no scale for a float whose digits are not fixed.
    int scale = columns.getScale(index) > 0 ? columns.getScale(index) : DataType.FLOATING;
    Getter sent = connectorJ ? Getters::ascii : standard(Types.VARCHAR);
    Getter digits =
        (row, column) -> {
          Cell cell = sent.get(row, column);
          return cell.kind() == Cell.Kind.NULL ? cell : Cell.number(cell.text());
        };
    if (columns.getColumnTypeName(index).equals("BIT")) {
      return standard(Types.BINARY);
    }
    return switch (type) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
          signed ? Getters::whole : digits;
      case Types.DECIMAL -> signed ? Getters::decimal : digits;
      case Types.REAL, Types.DOUBLE ->
          (row, column) -> {
            double value = row.getDouble(column);
            return row.wasNull()
                ? Cell.NULL
                : Cell.number(RealText.format(value, type == Types.REAL, scale));
          };
      case Types.DATE, Types.TIME, Types.TIMESTAMP ->
          columns.getColumnTypeName(index).equals("YEAR") ? digits : sent;
      default -> standard(type);
    };
  }

  private static Cell whole(ResultSet row, int column) throws SQLException {
    long value = row.getLong(column);
    return row.wasNull() ? Cell.NULL : Cell.number(Long.toString(value));
  }

  private static Cell decimal(ResultSet row, int column) throws SQLException {
    BigDecimal value = row.getBigDecimal(column);
    return value == null ? Cell.NULL : Cell.number(value.toPlainString());
  }

  private static Cell ascii(ResultSet row, int column) throws SQLException {
    byte[] value = row.getBytes(column);
    return value == null ? Cell.NULL : Cell.text(new String(value, US_ASCII));
  }

  /** For a column whose type says little. In SQLite, types belong to values. */
  private static Cell byValue(ResultSet row, int column) throws SQLException {
    Object value = row.getObject(column);
    if (value == null) {
      return Cell.NULL;
    } else if (value instanceof Double real) {
      return Cell.number(real(real));
    } else if (value instanceof Number) {
      return Cell.number(value.toString());
    } else if (value instanceof Boolean) {
      return new Cell(Cell.Kind.BOOLEAN, value.toString());
    }
    return value instanceof byte[] bytes ? Cell.bytes(bytes) : Cell.text(value.toString());
  }

  /** The fewest digits that read back as the same value, and never those of an integer. */
  private static String real(double value) {
    if (Double.isInfinite(value)) {
      return value > 0 ? "Inf" : "-Inf";
    }
    String text = RealText.format(value, /* single= */ false, DataType.FLOATING);
    return text.indexOf('.') < 0 && text.indexOf('e') < 0 ? text + ".0" : text;
  }
}
