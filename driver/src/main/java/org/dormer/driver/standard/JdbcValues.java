package org.dormer.driver.standard;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.dialect.standard.Engine;
import org.dormer.rewriter.dialect.standard.EpochNanos;
import org.dormer.rewriter.dialect.standard.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * Moves values between JDBC and vectors without losing any of them. One thread uses it at a time.
 */
final class JdbcValues {
  /** Through this calendar, no day or hour is missing, and the default zone has no say. */
  private final GregorianCalendar utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));

  @SuppressWarnings("JavaUtilDate") // The calendar takes nothing else.
  JdbcValues(Engine engine) {
    // HSQLDB itself counts by the Julian calendar before 1582, and shifts what is given in another.
    if (engine != Engine.HSQLDB && engine != Engine.ACCESS) {
      utc.setGregorianChange(new java.util.Date(Long.MIN_VALUE));
    }
  }

  /** Appends a column of the current row, and returns the bytes of a text or a binary string. */
  int read(ResultSet row, int column, DataType type, Vector into) throws SQLException {
    switch (type.name()) {
      case TINYINT, SMALLINT, INT, BIGINT -> addInteger(row.getLong(column), row, into);
      case BOOLEAN -> addInteger(row.getBoolean(column) ? 1 : 0, row, into);
      case FLOAT -> addReal(row.getFloat(column), row, into);
      case DOUBLE -> addReal(row.getDouble(column), row, into);
      default -> {
        Object value = object(row, column, type);
        if (value == null) {
          into.addNull();
        } else {
          return add(value, type, into);
        }
      }
    }
    return 0;
  }

  private static void addInteger(long value, ResultSet row, Vector into) throws SQLException {
    if (value == 0 && row.wasNull()) {
      into.addNull();
    } else {
      into.addInteger(value);
    }
  }

  private static void addReal(double value, ResultSet row, Vector into) throws SQLException {
    if (Double.isNaN(value)) {
      throw DriverErrors.refusal(
          "Dormer cannot hold NaN, which standard SQL does not have. Turn it into NULL.");
    } else if (value == 0 && row.wasNull()) {
      into.addNull();
    } else {
      into.addReal(value);
    }
  }

  private @Nullable Object object(ResultSet row, int column, DataType type) throws SQLException {
    return switch (type.name()) {
      case DECIMAL, DECFLOAT -> row.getBigDecimal(column);
      case LOCAL_DATE -> row.getDate(column, utc);
      case LOCAL_TIMESTAMP -> row.getTimestamp(column, utc);
      case LOCAL_TIME ->
          type.scale() == 0 ? row.getTime(column, utc) : row.getObject(column, LocalTime.class);
      case BINARY, VARBINARY, BLOB -> row.getBytes(column);
      default -> row.getString(column);
    };
  }

  @SuppressWarnings("JavaUtilDate") // JDBC's dates and times have no toInstant.
  private static int add(Object value, DataType type, Vector into) throws SQLException {
    if (value instanceof byte[] bytes) {
      into.addBlob(bytes, 0, bytes.length);
    } else if (type.encoding() == Encoding.TEXT) {
      into.addText(wellFormed(value.toString()));
    } else if (value instanceof BigDecimal number) {
      Numbers.add(number, type.scale(), into);
    } else if (value instanceof LocalTime time) {
      into.addInteger(time.toNanoOfDay());
    } else {
      EpochNanos.add(
          value instanceof Timestamp time
              ? time.toInstant()
              : Instant.ofEpochMilli(((java.util.Date) value).getTime()),
          into);
    }
    return type.encoding() == Encoding.EXACT ? 0 : into.length(into.size() - 1);
  }

  private static String wellFormed(String text) throws SQLException {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
        throw DriverErrors.refusal(
            "Dormer cannot hold text with half of a surrogate pair, which is not Unicode.");
      }
    }
    return text;
  }

  void bind(Vector values, int row, DataType type, PreparedStatement target, int index)
      throws SQLException {
    if (values.isNull(row)) {
      target.setObject(index, null);
      return;
    }
    switch (type.name()) {
      case TINYINT, SMALLINT, INT, BIGINT -> target.setLong(index, values.integer(row));
      case BOOLEAN -> target.setBoolean(index, values.integer(row) != 0);
      case FLOAT, DOUBLE -> target.setDouble(index, values.real(row));
      case DECIMAL, DECFLOAT -> target.setBigDecimal(index, Numbers.decimal(values, row, type));
      case LOCAL_DATE ->
          target.setDate(
              index, new java.sql.Date(EpochNanos.instant(values, row).toEpochMilli()), utc);
      case LOCAL_TIMESTAMP ->
          target.setTimestamp(index, Timestamp.from(EpochNanos.instant(values, row)), utc);
      case LOCAL_TIME -> {
        if (type.scale() == 0) {
          target.setTime(
              index, new java.sql.Time(EpochNanos.instant(values, row).toEpochMilli()), utc);
        } else {
          target.setObject(index, LocalTime.ofNanoOfDay(values.integer(row)));
        }
      }
      case BINARY, VARBINARY, BLOB -> target.setBytes(index, values.bytes(row));
      default -> target.setString(index, values.text(row));
    }
  }
}
