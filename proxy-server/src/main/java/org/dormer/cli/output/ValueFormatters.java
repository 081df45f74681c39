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
final class ValueFormatters {
  /** Reads a column of the current row. */
  interface Formatter {
    FormattedValue get(ResultSet row, int column) throws SQLException;
  }

  private ValueFormatters() {}

  static Formatter of(DatabaseMetaData database, ResultSetMetaData columns, int column)
      throws SQLException {
    return switch (database.getDatabaseProductName()) {
      case "SQLite" -> ValueFormatters::byValue;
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

  private static Formatter standard(int type) {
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
          (row, column) -> FormattedValue.number(row.getString(column));
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          (row, column) -> FormattedValue.bytes(row.getBytes(column));
      case Types.BIT, Types.BOOLEAN -> ValueFormatters::byValue;
      default -> (row, column) -> FormattedValue.text(row.getString(column));
    };
  }

  /** Connector/J's {@code getString} parses a number or a date, and prints it slowly, its way. */
  private static Formatter mySql(ResultSetMetaData columns, int index, boolean connectorJ)
      throws SQLException {
    int type = columns.getColumnType(index);
    // Only an unsigned column can be ZEROFILL, or too large for a long.
    boolean signed = columns.isSigned(index);
    // Connector/J reports no scale for a float whose digits are not fixed.
    int scale = columns.getScale(index) > 0 ? columns.getScale(index) : DataType.FLOATING;
    Formatter sent = connectorJ ? ValueFormatters::ascii : standard(Types.VARCHAR);
    Formatter digits =
        (row, column) -> {
          FormattedValue cell = sent.get(row, column);
          return cell.kind() == FormattedValue.Kind.NULL
              ? cell
              : FormattedValue.number(cell.text());
        };
    if (columns.getColumnTypeName(index).equals("BIT")) {
      return standard(Types.BINARY);
    }
    return switch (type) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
          signed ? ValueFormatters::whole : digits;
      case Types.DECIMAL -> signed ? ValueFormatters::decimal : digits;
      case Types.REAL, Types.DOUBLE ->
          (row, column) -> {
            double value = row.getDouble(column);
            return row.wasNull()
                ? FormattedValue.NULL
                : FormattedValue.number(RealText.format(value, type == Types.REAL, scale));
          };
      case Types.DATE, Types.TIME, Types.TIMESTAMP ->
          columns.getColumnTypeName(index).equals("YEAR") ? digits : sent;
      default -> standard(type);
    };
  }

  private static FormattedValue whole(ResultSet row, int column) throws SQLException {
    long value = row.getLong(column);
    return row.wasNull() ? FormattedValue.NULL : FormattedValue.number(Long.toString(value));
  }

  private static FormattedValue decimal(ResultSet row, int column) throws SQLException {
    BigDecimal value = row.getBigDecimal(column);
    return value == null ? FormattedValue.NULL : FormattedValue.number(value.toPlainString());
  }

  private static FormattedValue ascii(ResultSet row, int column) throws SQLException {
    byte[] value = row.getBytes(column);
    return value == null ? FormattedValue.NULL : FormattedValue.text(new String(value, US_ASCII));
  }

  /** For a column whose type says little. In SQLite, types belong to values. */
  private static FormattedValue byValue(ResultSet row, int column) throws SQLException {
    Object value = row.getObject(column);
    if (value == null) {
      return FormattedValue.NULL;
    } else if (value instanceof Double real) {
      return FormattedValue.number(real(real));
    } else if (value instanceof Number) {
      return FormattedValue.number(value.toString());
    } else if (value instanceof Boolean) {
      return new FormattedValue(FormattedValue.Kind.BOOLEAN, value.toString());
    }
    return value instanceof byte[] bytes
        ? FormattedValue.bytes(bytes)
        : FormattedValue.text(value.toString());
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
