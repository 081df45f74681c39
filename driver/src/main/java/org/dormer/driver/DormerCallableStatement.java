package org.dormer.driver;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Output and named parameters belong to stored routines, so they are the vendor's concern alone.
 */
final class DormerCallableStatement extends DormerPreparedStatement<CallableStatement>
    implements CallableStatement {
  DormerCallableStatement(Preparation<CallableStatement> prepared, DormerConnection connection) {
    super(prepared, connection);
  }

  @Override
  public void registerOutParameter(int index, int sqlType) throws SQLException {
    vendor.registerOutParameter(index, sqlType);
  }

  @Override
  public void registerOutParameter(int index, int sqlType, int scale) throws SQLException {
    vendor.registerOutParameter(index, sqlType, scale);
  }

  @Override
  public boolean wasNull() throws SQLException {
    return vendor.wasNull();
  }

  @Override
  public @Nullable String getString(int index) throws SQLException {
    return vendor.getString(index);
  }

  @Override
  public boolean getBoolean(int index) throws SQLException {
    return vendor.getBoolean(index);
  }

  @Override
  public byte getByte(int index) throws SQLException {
    return vendor.getByte(index);
  }

  @Override
  public short getShort(int index) throws SQLException {
    return vendor.getShort(index);
  }

  @Override
  public int getInt(int index) throws SQLException {
    return vendor.getInt(index);
  }

  @Override
  public long getLong(int index) throws SQLException {
    return vendor.getLong(index);
  }

  @Override
  public float getFloat(int index) throws SQLException {
    return vendor.getFloat(index);
  }

  @Override
  public double getDouble(int index) throws SQLException {
    return vendor.getDouble(index);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int index, int scale) throws SQLException {
    return vendor.getBigDecimal(index, scale);
  }

  @Override
  public byte @Nullable [] getBytes(int index) throws SQLException {
    return vendor.getBytes(index);
  }

  @Override
  public @Nullable Date getDate(int index) throws SQLException {
    return vendor.getDate(index);
  }

  @Override
  public @Nullable Time getTime(int index) throws SQLException {
    return vendor.getTime(index);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int index) throws SQLException {
    return vendor.getTimestamp(index);
  }

  @Override
  public @Nullable Object getObject(int index) throws SQLException {
    return vendor.getObject(index);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int index) throws SQLException {
    return vendor.getBigDecimal(index);
  }

  @Override
  public @Nullable Object getObject(int index, Map<String, Class<?>> map) throws SQLException {
    return vendor.getObject(index, map);
  }

  @Override
  public @Nullable Ref getRef(int index) throws SQLException {
    return vendor.getRef(index);
  }

  @Override
  public @Nullable Blob getBlob(int index) throws SQLException {
    return vendor.getBlob(index);
  }

  @Override
  public @Nullable Clob getClob(int index) throws SQLException {
    return vendor.getClob(index);
  }

  @Override
  public @Nullable Array getArray(int index) throws SQLException {
    return vendor.getArray(index);
  }

  @Override
  public @Nullable Date getDate(int index, @Nullable Calendar calendar) throws SQLException {
    return vendor.getDate(index, calendar);
  }

  @Override
  public @Nullable Time getTime(int index, @Nullable Calendar calendar) throws SQLException {
    return vendor.getTime(index, calendar);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int index, @Nullable Calendar calendar)
      throws SQLException {
    return vendor.getTimestamp(index, calendar);
  }

  @Override
  public void registerOutParameter(int index, int sqlType, String typeName) throws SQLException {
    vendor.registerOutParameter(index, sqlType, typeName);
  }

  @Override
  public void registerOutParameter(String name, int sqlType) throws SQLException {
    vendor.registerOutParameter(name, sqlType);
  }

  @Override
  public void registerOutParameter(String name, int sqlType, int scale) throws SQLException {
    vendor.registerOutParameter(name, sqlType, scale);
  }

  @Override
  public void registerOutParameter(String name, int sqlType, String typeName) throws SQLException {
    vendor.registerOutParameter(name, sqlType, typeName);
  }

  @Override
  public @Nullable URL getURL(int index) throws SQLException {
    return vendor.getURL(index);
  }

  @Override
  public void setURL(String name, @Nullable URL value) throws SQLException {
    vendor.setURL(name, value);
  }

  @Override
  public void setNull(String name, int sqlType) throws SQLException {
    vendor.setNull(name, sqlType);
  }

  @Override
  public void setBoolean(String name, boolean value) throws SQLException {
    vendor.setBoolean(name, value);
  }

  @Override
  public void setByte(String name, byte value) throws SQLException {
    vendor.setByte(name, value);
  }

  @Override
  public void setShort(String name, short value) throws SQLException {
    vendor.setShort(name, value);
  }

  @Override
  public void setInt(String name, int value) throws SQLException {
    vendor.setInt(name, value);
  }

  @Override
  public void setLong(String name, long value) throws SQLException {
    vendor.setLong(name, value);
  }

  @Override
  public void setFloat(String name, float value) throws SQLException {
    vendor.setFloat(name, value);
  }

  @Override
  public void setDouble(String name, double value) throws SQLException {
    vendor.setDouble(name, value);
  }

  @Override
  public void setBigDecimal(String name, @Nullable BigDecimal value) throws SQLException {
    vendor.setBigDecimal(name, value);
  }

  @Override
  public void setString(String name, @Nullable String value) throws SQLException {
    vendor.setString(name, value);
  }

  @Override
  public void setBytes(String name, byte @Nullable [] value) throws SQLException {
    vendor.setBytes(name, value);
  }

  @Override
  public void setDate(String name, @Nullable Date value) throws SQLException {
    vendor.setDate(name, value);
  }

  @Override
  public void setTime(String name, @Nullable Time value) throws SQLException {
    vendor.setTime(name, value);
  }

  @Override
  public void setTimestamp(String name, @Nullable Timestamp value) throws SQLException {
    vendor.setTimestamp(name, value);
  }

  @Override
  public void setAsciiStream(String name, @Nullable InputStream value, int length)
      throws SQLException {
    vendor.setAsciiStream(name, value, length);
  }

  @Override
  public void setBinaryStream(String name, @Nullable InputStream value, int length)
      throws SQLException {
    vendor.setBinaryStream(name, value, length);
  }

  @Override
  public void setObject(String name, @Nullable Object value, int targetSqlType, int scale)
      throws SQLException {
    vendor.setObject(name, value, targetSqlType, scale);
  }

  @Override
  public void setObject(String name, @Nullable Object value, int targetSqlType)
      throws SQLException {
    vendor.setObject(name, value, targetSqlType);
  }

  @Override
  public void setObject(String name, @Nullable Object value) throws SQLException {
    vendor.setObject(name, value);
  }

  @Override
  public void setCharacterStream(String name, @Nullable Reader value, int length)
      throws SQLException {
    vendor.setCharacterStream(name, value, length);
  }

  @Override
  public void setDate(String name, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    vendor.setDate(name, value, calendar);
  }

  @Override
  public void setTime(String name, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    vendor.setTime(name, value, calendar);
  }

  @Override
  public void setTimestamp(String name, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    vendor.setTimestamp(name, value, calendar);
  }

  @Override
  public void setNull(String name, int sqlType, String typeName) throws SQLException {
    vendor.setNull(name, sqlType, typeName);
  }

  @Override
  public @Nullable String getString(String name) throws SQLException {
    return vendor.getString(name);
  }

  @Override
  public boolean getBoolean(String name) throws SQLException {
    return vendor.getBoolean(name);
  }

  @Override
  public byte getByte(String name) throws SQLException {
    return vendor.getByte(name);
  }

  @Override
  public short getShort(String name) throws SQLException {
    return vendor.getShort(name);
  }

  @Override
  public int getInt(String name) throws SQLException {
    return vendor.getInt(name);
  }

  @Override
  public long getLong(String name) throws SQLException {
    return vendor.getLong(name);
  }

  @Override
  public float getFloat(String name) throws SQLException {
    return vendor.getFloat(name);
  }

  @Override
  public double getDouble(String name) throws SQLException {
    return vendor.getDouble(name);
  }

  @Override
  public byte @Nullable [] getBytes(String name) throws SQLException {
    return vendor.getBytes(name);
  }

  @Override
  public @Nullable Date getDate(String name) throws SQLException {
    return vendor.getDate(name);
  }

  @Override
  public @Nullable Time getTime(String name) throws SQLException {
    return vendor.getTime(name);
  }

  @Override
  public @Nullable Timestamp getTimestamp(String name) throws SQLException {
    return vendor.getTimestamp(name);
  }

  @Override
  public @Nullable Object getObject(String name) throws SQLException {
    return vendor.getObject(name);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(String name) throws SQLException {
    return vendor.getBigDecimal(name);
  }

  @Override
  public @Nullable Object getObject(String name, Map<String, Class<?>> map) throws SQLException {
    return vendor.getObject(name, map);
  }

  @Override
  public @Nullable Ref getRef(String name) throws SQLException {
    return vendor.getRef(name);
  }

  @Override
  public @Nullable Blob getBlob(String name) throws SQLException {
    return vendor.getBlob(name);
  }

  @Override
  public @Nullable Clob getClob(String name) throws SQLException {
    return vendor.getClob(name);
  }

  @Override
  public @Nullable Array getArray(String name) throws SQLException {
    return vendor.getArray(name);
  }

  @Override
  public @Nullable Date getDate(String name, @Nullable Calendar calendar) throws SQLException {
    return vendor.getDate(name, calendar);
  }

  @Override
  public @Nullable Time getTime(String name, @Nullable Calendar calendar) throws SQLException {
    return vendor.getTime(name, calendar);
  }

  @Override
  public @Nullable Timestamp getTimestamp(String name, @Nullable Calendar calendar)
      throws SQLException {
    return vendor.getTimestamp(name, calendar);
  }

  @Override
  public @Nullable URL getURL(String name) throws SQLException {
    return vendor.getURL(name);
  }

  @Override
  public @Nullable RowId getRowId(int index) throws SQLException {
    return vendor.getRowId(index);
  }

  @Override
  public @Nullable RowId getRowId(String name) throws SQLException {
    return vendor.getRowId(name);
  }

  @Override
  public void setRowId(String name, @Nullable RowId value) throws SQLException {
    vendor.setRowId(name, value);
  }

  @Override
  public void setNString(String name, @Nullable String value) throws SQLException {
    vendor.setNString(name, value);
  }

  @Override
  public void setNCharacterStream(String name, @Nullable Reader value, long length)
      throws SQLException {
    vendor.setNCharacterStream(name, value, length);
  }

  @Override
  public void setNClob(String name, @Nullable NClob value) throws SQLException {
    vendor.setNClob(name, value);
  }

  @Override
  public void setClob(String name, @Nullable Reader value, long length) throws SQLException {
    vendor.setClob(name, value, length);
  }

  @Override
  public void setBlob(String name, @Nullable InputStream value, long length) throws SQLException {
    vendor.setBlob(name, value, length);
  }

  @Override
  public void setNClob(String name, @Nullable Reader value, long length) throws SQLException {
    vendor.setNClob(name, value, length);
  }

  @Override
  public @Nullable NClob getNClob(int index) throws SQLException {
    return vendor.getNClob(index);
  }

  @Override
  public @Nullable NClob getNClob(String name) throws SQLException {
    return vendor.getNClob(name);
  }

  @Override
  public void setSQLXML(String name, @Nullable SQLXML value) throws SQLException {
    vendor.setSQLXML(name, value);
  }

  @Override
  public @Nullable SQLXML getSQLXML(int index) throws SQLException {
    return vendor.getSQLXML(index);
  }

  @Override
  public @Nullable SQLXML getSQLXML(String name) throws SQLException {
    return vendor.getSQLXML(name);
  }

  @Override
  public @Nullable String getNString(int index) throws SQLException {
    return vendor.getNString(index);
  }

  @Override
  public @Nullable String getNString(String name) throws SQLException {
    return vendor.getNString(name);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int index) throws SQLException {
    return vendor.getNCharacterStream(index);
  }

  @Override
  public @Nullable Reader getNCharacterStream(String name) throws SQLException {
    return vendor.getNCharacterStream(name);
  }

  @Override
  public @Nullable Reader getCharacterStream(int index) throws SQLException {
    return vendor.getCharacterStream(index);
  }

  @Override
  public @Nullable Reader getCharacterStream(String name) throws SQLException {
    return vendor.getCharacterStream(name);
  }

  @Override
  public void setBlob(String name, @Nullable Blob value) throws SQLException {
    vendor.setBlob(name, value);
  }

  @Override
  public void setClob(String name, @Nullable Clob value) throws SQLException {
    vendor.setClob(name, value);
  }

  @Override
  public void setAsciiStream(String name, @Nullable InputStream value, long length)
      throws SQLException {
    vendor.setAsciiStream(name, value, length);
  }

  @Override
  public void setBinaryStream(String name, @Nullable InputStream value, long length)
      throws SQLException {
    vendor.setBinaryStream(name, value, length);
  }

  @Override
  public void setCharacterStream(String name, @Nullable Reader value, long length)
      throws SQLException {
    vendor.setCharacterStream(name, value, length);
  }

  @Override
  public void setAsciiStream(String name, @Nullable InputStream value) throws SQLException {
    vendor.setAsciiStream(name, value);
  }

  @Override
  public void setBinaryStream(String name, @Nullable InputStream value) throws SQLException {
    vendor.setBinaryStream(name, value);
  }

  @Override
  public void setCharacterStream(String name, @Nullable Reader value) throws SQLException {
    vendor.setCharacterStream(name, value);
  }

  @Override
  public void setNCharacterStream(String name, @Nullable Reader value) throws SQLException {
    vendor.setNCharacterStream(name, value);
  }

  @Override
  public void setClob(String name, @Nullable Reader value) throws SQLException {
    vendor.setClob(name, value);
  }

  @Override
  public void setBlob(String name, @Nullable InputStream value) throws SQLException {
    vendor.setBlob(name, value);
  }

  @Override
  public void setNClob(String name, @Nullable Reader value) throws SQLException {
    vendor.setNClob(name, value);
  }

  @Override
  public <T> @Nullable T getObject(int index, Class<T> type) throws SQLException {
    return vendor.getObject(index, type);
  }

  @Override
  public <T> @Nullable T getObject(String name, Class<T> type) throws SQLException {
    return vendor.getObject(name, type);
  }

  @Override
  public void setObject(
      String name, @Nullable Object value, SQLType targetSqlType, int scaleOrLength)
      throws SQLException {
    vendor.setObject(name, value, targetSqlType, scaleOrLength);
  }

  @Override
  public void setObject(String name, @Nullable Object value, SQLType targetSqlType)
      throws SQLException {
    vendor.setObject(name, value, targetSqlType);
  }

  @Override
  public void registerOutParameter(int index, SQLType sqlType) throws SQLException {
    vendor.registerOutParameter(index, sqlType);
  }

  @Override
  public void registerOutParameter(int index, SQLType sqlType, int scale) throws SQLException {
    vendor.registerOutParameter(index, sqlType, scale);
  }

  @Override
  public void registerOutParameter(int index, SQLType sqlType, String typeName)
      throws SQLException {
    vendor.registerOutParameter(index, sqlType, typeName);
  }

  @Override
  public void registerOutParameter(String name, SQLType sqlType) throws SQLException {
    vendor.registerOutParameter(name, sqlType);
  }

  @Override
  public void registerOutParameter(String name, SQLType sqlType, int scale) throws SQLException {
    vendor.registerOutParameter(name, sqlType, scale);
  }

  @Override
  public void registerOutParameter(String name, SQLType sqlType, String typeName)
      throws SQLException {
    vendor.registerOutParameter(name, sqlType, typeName);
  }
}
