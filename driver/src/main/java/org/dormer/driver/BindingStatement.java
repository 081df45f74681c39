package org.dormer.driver;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.function.Supplier;
import org.dormer.driver.vendor.ParameterBinding;
import org.jspecify.annotations.Nullable;

/**
 * The setters of a prepared statement. Each one is turned into a {@link ParameterBinding}, so that
 * a window query can repeat it on the backend queries that use the parameter.
 */
abstract class BindingStatement<S extends PreparedStatement> extends DormerStatement<S>
    implements PreparedStatement {
  private final ParameterCapture capture;

  BindingStatement(S vendor, DormerConnection connection, ParameterCapture capture) {
    super(vendor, connection);
    this.capture = capture;
  }

  abstract void bind(int index, ParameterBinding binding) throws SQLException;

  @Override
  public void setNull(int index, int sqlType) throws SQLException {
    bind(index, (target, at) -> target.setNull(at, sqlType));
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    bind(index, (target, at) -> target.setBoolean(at, value));
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    bind(index, (target, at) -> target.setByte(at, value));
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    bind(index, (target, at) -> target.setShort(at, value));
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    bind(index, (target, at) -> target.setInt(at, value));
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    bind(index, (target, at) -> target.setLong(at, value));
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    bind(index, (target, at) -> target.setFloat(at, value));
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    bind(index, (target, at) -> target.setDouble(at, value));
  }

  @Override
  public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    bind(index, (target, at) -> target.setBigDecimal(at, value));
  }

  @Override
  public void setString(int index, @Nullable String value) throws SQLException {
    bind(index, (target, at) -> target.setString(at, value));
  }

  @Override
  public void setBytes(int index, byte @Nullable [] value) throws SQLException {
    byte[] copy = capture.copy(value);
    bind(index, (target, at) -> target.setBytes(at, copy));
  }

  @Override
  public void setDate(int index, @Nullable Date value) throws SQLException {
    Date copy = capture.copy(value);
    bind(index, (target, at) -> target.setDate(at, copy));
  }

  @Override
  public void setTime(int index, @Nullable Time value) throws SQLException {
    Time copy = capture.copy(value);
    bind(index, (target, at) -> target.setTime(at, copy));
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    Timestamp copy = capture.copy(value);
    bind(index, (target, at) -> target.setTimestamp(at, copy));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    Supplier<@Nullable InputStream> content = capture.bytes(value, length);
    bind(index, (target, at) -> target.setAsciiStream(at, content.get(), length));
  }

  @Deprecated
  @Override
  public void setUnicodeStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    Supplier<@Nullable InputStream> content = capture.bytes(value, length);
    bind(index, (target, at) -> target.setUnicodeStream(at, content.get(), length));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    Supplier<@Nullable InputStream> content = capture.bytes(value, length);
    bind(index, (target, at) -> target.setBinaryStream(at, content.get(), length));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int targetSqlType) throws SQLException {
    Supplier<@Nullable Object> content = capture.object(value);
    bind(index, (target, at) -> target.setObject(at, content.get(), targetSqlType));
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    Supplier<@Nullable Object> content = capture.object(value);
    bind(index, (target, at) -> target.setObject(at, content.get()));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value, int length)
      throws SQLException {
    Supplier<@Nullable Reader> content = capture.characters(value, length);
    bind(index, (target, at) -> target.setCharacterStream(at, content.get(), length));
  }

  @Override
  public void setRef(int index, @Nullable Ref value) throws SQLException {
    bind(index, (target, at) -> target.setRef(at, value));
  }

  @Override
  public void setBlob(int index, @Nullable Blob value) throws SQLException {
    bind(index, (target, at) -> target.setBlob(at, value));
  }

  @Override
  public void setClob(int index, @Nullable Clob value) throws SQLException {
    bind(index, (target, at) -> target.setClob(at, value));
  }

  @Override
  public void setArray(int index, @Nullable Array value) throws SQLException {
    bind(index, (target, at) -> target.setArray(at, value));
  }

  @Override
  public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    Date copy = capture.copy(value);
    Calendar zone = capture.copy(calendar);
    bind(index, (target, at) -> target.setDate(at, copy, zone));
  }

  @Override
  public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    Time copy = capture.copy(value);
    Calendar zone = capture.copy(calendar);
    bind(index, (target, at) -> target.setTime(at, copy, zone));
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    Timestamp copy = capture.copy(value);
    Calendar zone = capture.copy(calendar);
    bind(index, (target, at) -> target.setTimestamp(at, copy, zone));
  }

  @Override
  public void setNull(int index, int sqlType, String typeName) throws SQLException {
    bind(index, (target, at) -> target.setNull(at, sqlType, typeName));
  }

  @Override
  public void setURL(int index, @Nullable URL value) throws SQLException {
    bind(index, (target, at) -> target.setURL(at, value));
  }

  @Override
  public void setRowId(int index, @Nullable RowId value) throws SQLException {
    bind(index, (target, at) -> target.setRowId(at, value));
  }

  @Override
  public void setNString(int index, @Nullable String value) throws SQLException {
    bind(index, (target, at) -> target.setNString(at, value));
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    Supplier<@Nullable Reader> content = capture.characters(value, length);
    bind(index, (target, at) -> target.setNCharacterStream(at, content.get(), length));
  }

  @Override
  public void setNClob(int index, @Nullable NClob value) throws SQLException {
    bind(index, (target, at) -> target.setNClob(at, value));
  }

  @Override
  public void setClob(int index, @Nullable Reader value, long length) throws SQLException {
    Supplier<@Nullable Reader> content = capture.characters(value, length);
    bind(index, (target, at) -> target.setClob(at, content.get(), length));
  }

  @Override
  public void setBlob(int index, @Nullable InputStream value, long length) throws SQLException {
    Supplier<@Nullable InputStream> content = capture.bytes(value, length);
    bind(index, (target, at) -> target.setBlob(at, content.get(), length));
  }

  @Override
  public void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
    Supplier<@Nullable Reader> content = capture.characters(value, length);
    bind(index, (target, at) -> target.setNClob(at, content.get(), length));
  }

  @Override
  public void setSQLXML(int index, @Nullable SQLXML value) throws SQLException {
    bind(index, (target, at) -> target.setSQLXML(at, value));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int targetSqlType, int scaleOrLength)
      throws SQLException {
    Supplier<@Nullable Object> content = capture.object(value);
    bind(index, (target, at) -> target.setObject(at, content.get(), targetSqlType, scaleOrLength));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    Supplier<@Nullable InputStream> content = capture.bytes(value, length);
    bind(index, (target, at) -> target.setAsciiStream(at, content.get(), length));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    Supplier<@Nullable InputStream> content = capture.bytes(value, length);
    bind(index, (target, at) -> target.setBinaryStream(at, content.get(), length));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    Supplier<@Nullable Reader> content = capture.characters(value, length);
    bind(index, (target, at) -> target.setCharacterStream(at, content.get(), length));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
    Supplier<@Nullable InputStream> content = capture.bytes(value, ParameterCapture.ALL);
    bind(index, (target, at) -> target.setAsciiStream(at, content.get()));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
    Supplier<@Nullable InputStream> content = capture.bytes(value, ParameterCapture.ALL);
    bind(index, (target, at) -> target.setBinaryStream(at, content.get()));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
    Supplier<@Nullable Reader> content = capture.characters(value, ParameterCapture.ALL);
    bind(index, (target, at) -> target.setCharacterStream(at, content.get()));
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
    Supplier<@Nullable Reader> content = capture.characters(value, ParameterCapture.ALL);
    bind(index, (target, at) -> target.setNCharacterStream(at, content.get()));
  }

  @Override
  public void setClob(int index, @Nullable Reader value) throws SQLException {
    Supplier<@Nullable Reader> content = capture.characters(value, ParameterCapture.ALL);
    bind(index, (target, at) -> target.setClob(at, content.get()));
  }

  @Override
  public void setBlob(int index, @Nullable InputStream value) throws SQLException {
    Supplier<@Nullable InputStream> content = capture.bytes(value, ParameterCapture.ALL);
    bind(index, (target, at) -> target.setBlob(at, content.get()));
  }

  @Override
  public void setNClob(int index, @Nullable Reader value) throws SQLException {
    Supplier<@Nullable Reader> content = capture.characters(value, ParameterCapture.ALL);
    bind(index, (target, at) -> target.setNClob(at, content.get()));
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType targetSqlType, int scaleOrLength)
      throws SQLException {
    Supplier<@Nullable Object> content = capture.object(value);
    bind(index, (target, at) -> target.setObject(at, content.get(), targetSqlType, scaleOrLength));
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType targetSqlType)
      throws SQLException {
    Supplier<@Nullable Object> content = capture.object(value);
    bind(index, (target, at) -> target.setObject(at, content.get(), targetSqlType));
  }
}
