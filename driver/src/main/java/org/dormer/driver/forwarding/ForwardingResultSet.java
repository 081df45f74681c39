package org.dormer.driver.forwarding;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Passes every call to another result set. */
public abstract class ForwardingResultSet implements ResultSet {
  protected abstract ResultSet vendor() throws SQLException;

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return type.isInstance(this) ? type.cast(this) : vendor().unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || vendor().isWrapperFor(type);
  }

  @Override
  public boolean next() throws SQLException {
    return vendor().next();
  }

  @Override
  public void close() throws SQLException {
    vendor().close();
  }

  @Override
  public boolean wasNull() throws SQLException {
    return vendor().wasNull();
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return vendor().getString(column);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return vendor().getBoolean(column);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return vendor().getByte(column);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return vendor().getShort(column);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return vendor().getInt(column);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return vendor().getLong(column);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return vendor().getFloat(column);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    return vendor().getDouble(column);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    return vendor().getBigDecimal(column, scale);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return vendor().getBytes(column);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return vendor().getDate(column);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return vendor().getTime(column);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return vendor().getTimestamp(column);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    return vendor().getAsciiStream(column);
  }

  @Deprecated
  @Override
  public @Nullable InputStream getUnicodeStream(int column) throws SQLException {
    return vendor().getUnicodeStream(column);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    return vendor().getBinaryStream(column);
  }

  @Override
  public @Nullable String getString(String label) throws SQLException {
    return vendor().getString(label);
  }

  @Override
  public boolean getBoolean(String label) throws SQLException {
    return vendor().getBoolean(label);
  }

  @Override
  public byte getByte(String label) throws SQLException {
    return vendor().getByte(label);
  }

  @Override
  public short getShort(String label) throws SQLException {
    return vendor().getShort(label);
  }

  @Override
  public int getInt(String label) throws SQLException {
    return vendor().getInt(label);
  }

  @Override
  public long getLong(String label) throws SQLException {
    return vendor().getLong(label);
  }

  @Override
  public float getFloat(String label) throws SQLException {
    return vendor().getFloat(label);
  }

  @Override
  public double getDouble(String label) throws SQLException {
    return vendor().getDouble(label);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(String label, int scale) throws SQLException {
    return vendor().getBigDecimal(label, scale);
  }

  @Override
  public byte @Nullable [] getBytes(String label) throws SQLException {
    return vendor().getBytes(label);
  }

  @Override
  public @Nullable Date getDate(String label) throws SQLException {
    return vendor().getDate(label);
  }

  @Override
  public @Nullable Time getTime(String label) throws SQLException {
    return vendor().getTime(label);
  }

  @Override
  public @Nullable Timestamp getTimestamp(String label) throws SQLException {
    return vendor().getTimestamp(label);
  }

  @Override
  public @Nullable InputStream getAsciiStream(String label) throws SQLException {
    return vendor().getAsciiStream(label);
  }

  @Deprecated
  @Override
  public @Nullable InputStream getUnicodeStream(String label) throws SQLException {
    return vendor().getUnicodeStream(label);
  }

  @Override
  public @Nullable InputStream getBinaryStream(String label) throws SQLException {
    return vendor().getBinaryStream(label);
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    return vendor().getWarnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    vendor().clearWarnings();
  }

  @Override
  public @Nullable String getCursorName() throws SQLException {
    return vendor().getCursorName();
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    return vendor().getMetaData();
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return vendor().getObject(column);
  }

  @Override
  public @Nullable Object getObject(String label) throws SQLException {
    return vendor().getObject(label);
  }

  @Override
  public int findColumn(String label) throws SQLException {
    return vendor().findColumn(label);
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    return vendor().getCharacterStream(column);
  }

  @Override
  public @Nullable Reader getCharacterStream(String label) throws SQLException {
    return vendor().getCharacterStream(label);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return vendor().getBigDecimal(column);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
    return vendor().getBigDecimal(label);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return vendor().isBeforeFirst();
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    return vendor().isAfterLast();
  }

  @Override
  public boolean isFirst() throws SQLException {
    return vendor().isFirst();
  }

  @Override
  public boolean isLast() throws SQLException {
    return vendor().isLast();
  }

  @Override
  public void beforeFirst() throws SQLException {
    vendor().beforeFirst();
  }

  @Override
  public void afterLast() throws SQLException {
    vendor().afterLast();
  }

  @Override
  public boolean first() throws SQLException {
    return vendor().first();
  }

  @Override
  public boolean last() throws SQLException {
    return vendor().last();
  }

  @Override
  public int getRow() throws SQLException {
    return vendor().getRow();
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return vendor().absolute(row);
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    return vendor().relative(rows);
  }

  @Override
  public boolean previous() throws SQLException {
    return vendor().previous();
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    vendor().setFetchDirection(direction);
  }

  @Override
  public int getFetchDirection() throws SQLException {
    return vendor().getFetchDirection();
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    vendor().setFetchSize(rows);
  }

  @Override
  public int getFetchSize() throws SQLException {
    return vendor().getFetchSize();
  }

  @Override
  public int getType() throws SQLException {
    return vendor().getType();
  }

  @Override
  public int getConcurrency() throws SQLException {
    return vendor().getConcurrency();
  }

  @Override
  public boolean rowUpdated() throws SQLException {
    return vendor().rowUpdated();
  }

  @Override
  public boolean rowInserted() throws SQLException {
    return vendor().rowInserted();
  }

  @Override
  public boolean rowDeleted() throws SQLException {
    return vendor().rowDeleted();
  }

  @Override
  public void updateNull(int column) throws SQLException {
    vendor().updateNull(column);
  }

  @Override
  public void updateBoolean(int column, boolean value) throws SQLException {
    vendor().updateBoolean(column, value);
  }

  @Override
  public void updateByte(int column, byte value) throws SQLException {
    vendor().updateByte(column, value);
  }

  @Override
  public void updateShort(int column, short value) throws SQLException {
    vendor().updateShort(column, value);
  }

  @Override
  public void updateInt(int column, int value) throws SQLException {
    vendor().updateInt(column, value);
  }

  @Override
  public void updateLong(int column, long value) throws SQLException {
    vendor().updateLong(column, value);
  }

  @Override
  public void updateFloat(int column, float value) throws SQLException {
    vendor().updateFloat(column, value);
  }

  @Override
  public void updateDouble(int column, double value) throws SQLException {
    vendor().updateDouble(column, value);
  }

  @Override
  public void updateBigDecimal(int column, @Nullable BigDecimal value) throws SQLException {
    vendor().updateBigDecimal(column, value);
  }

  @Override
  public void updateString(int column, @Nullable String value) throws SQLException {
    vendor().updateString(column, value);
  }

  @Override
  public void updateBytes(int column, byte @Nullable [] value) throws SQLException {
    vendor().updateBytes(column, value);
  }

  @Override
  public void updateDate(int column, @Nullable Date value) throws SQLException {
    vendor().updateDate(column, value);
  }

  @Override
  public void updateTime(int column, @Nullable Time value) throws SQLException {
    vendor().updateTime(column, value);
  }

  @Override
  public void updateTimestamp(int column, @Nullable Timestamp value) throws SQLException {
    vendor().updateTimestamp(column, value);
  }

  @Override
  public void updateAsciiStream(int column, @Nullable InputStream value, int length)
      throws SQLException {
    vendor().updateAsciiStream(column, value, length);
  }

  @Override
  public void updateBinaryStream(int column, @Nullable InputStream value, int length)
      throws SQLException {
    vendor().updateBinaryStream(column, value, length);
  }

  @Override
  public void updateCharacterStream(int column, @Nullable Reader value, int length)
      throws SQLException {
    vendor().updateCharacterStream(column, value, length);
  }

  @Override
  public void updateObject(int column, @Nullable Object value, int scaleOrLength)
      throws SQLException {
    vendor().updateObject(column, value, scaleOrLength);
  }

  @Override
  public void updateObject(int column, @Nullable Object value) throws SQLException {
    vendor().updateObject(column, value);
  }

  @Override
  public void updateNull(String label) throws SQLException {
    vendor().updateNull(label);
  }

  @Override
  public void updateBoolean(String label, boolean value) throws SQLException {
    vendor().updateBoolean(label, value);
  }

  @Override
  public void updateByte(String label, byte value) throws SQLException {
    vendor().updateByte(label, value);
  }

  @Override
  public void updateShort(String label, short value) throws SQLException {
    vendor().updateShort(label, value);
  }

  @Override
  public void updateInt(String label, int value) throws SQLException {
    vendor().updateInt(label, value);
  }

  @Override
  public void updateLong(String label, long value) throws SQLException {
    vendor().updateLong(label, value);
  }

  @Override
  public void updateFloat(String label, float value) throws SQLException {
    vendor().updateFloat(label, value);
  }

  @Override
  public void updateDouble(String label, double value) throws SQLException {
    vendor().updateDouble(label, value);
  }

  @Override
  public void updateBigDecimal(String label, @Nullable BigDecimal value) throws SQLException {
    vendor().updateBigDecimal(label, value);
  }

  @Override
  public void updateString(String label, @Nullable String value) throws SQLException {
    vendor().updateString(label, value);
  }

  @Override
  public void updateBytes(String label, byte @Nullable [] value) throws SQLException {
    vendor().updateBytes(label, value);
  }

  @Override
  public void updateDate(String label, @Nullable Date value) throws SQLException {
    vendor().updateDate(label, value);
  }

  @Override
  public void updateTime(String label, @Nullable Time value) throws SQLException {
    vendor().updateTime(label, value);
  }

  @Override
  public void updateTimestamp(String label, @Nullable Timestamp value) throws SQLException {
    vendor().updateTimestamp(label, value);
  }

  @Override
  public void updateAsciiStream(String label, @Nullable InputStream value, int length)
      throws SQLException {
    vendor().updateAsciiStream(label, value, length);
  }

  @Override
  public void updateBinaryStream(String label, @Nullable InputStream value, int length)
      throws SQLException {
    vendor().updateBinaryStream(label, value, length);
  }

  @Override
  public void updateCharacterStream(String label, @Nullable Reader value, int length)
      throws SQLException {
    vendor().updateCharacterStream(label, value, length);
  }

  @Override
  public void updateObject(String label, @Nullable Object value, int scaleOrLength)
      throws SQLException {
    vendor().updateObject(label, value, scaleOrLength);
  }

  @Override
  public void updateObject(String label, @Nullable Object value) throws SQLException {
    vendor().updateObject(label, value);
  }

  @Override
  public void insertRow() throws SQLException {
    vendor().insertRow();
  }

  @Override
  public void updateRow() throws SQLException {
    vendor().updateRow();
  }

  @Override
  public void deleteRow() throws SQLException {
    vendor().deleteRow();
  }

  @Override
  public void refreshRow() throws SQLException {
    vendor().refreshRow();
  }

  @Override
  public void cancelRowUpdates() throws SQLException {
    vendor().cancelRowUpdates();
  }

  @Override
  public void moveToInsertRow() throws SQLException {
    vendor().moveToInsertRow();
  }

  @Override
  public void moveToCurrentRow() throws SQLException {
    vendor().moveToCurrentRow();
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> map) throws SQLException {
    return vendor().getObject(column, map);
  }

  @Override
  public @Nullable Ref getRef(int column) throws SQLException {
    return vendor().getRef(column);
  }

  @Override
  public @Nullable Blob getBlob(int column) throws SQLException {
    return vendor().getBlob(column);
  }

  @Override
  public @Nullable Clob getClob(int column) throws SQLException {
    return vendor().getClob(column);
  }

  @Override
  public @Nullable Array getArray(int column) throws SQLException {
    return vendor().getArray(column);
  }

  @Override
  public @Nullable Object getObject(String label, Map<String, Class<?>> map) throws SQLException {
    return vendor().getObject(label, map);
  }

  @Override
  public @Nullable Ref getRef(String label) throws SQLException {
    return vendor().getRef(label);
  }

  @Override
  public @Nullable Blob getBlob(String label) throws SQLException {
    return vendor().getBlob(label);
  }

  @Override
  public @Nullable Clob getClob(String label) throws SQLException {
    return vendor().getClob(label);
  }

  @Override
  public @Nullable Array getArray(String label) throws SQLException {
    return vendor().getArray(label);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    return vendor().getDate(column, calendar);
  }

  @Override
  public @Nullable Date getDate(String label, @Nullable Calendar calendar) throws SQLException {
    return vendor().getDate(label, calendar);
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    return vendor().getTime(column, calendar);
  }

  @Override
  public @Nullable Time getTime(String label, @Nullable Calendar calendar) throws SQLException {
    return vendor().getTime(label, calendar);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    return vendor().getTimestamp(column, calendar);
  }

  @Override
  public @Nullable Timestamp getTimestamp(String label, @Nullable Calendar calendar)
      throws SQLException {
    return vendor().getTimestamp(label, calendar);
  }

  @Override
  public @Nullable URL getURL(int column) throws SQLException {
    return vendor().getURL(column);
  }

  @Override
  public @Nullable URL getURL(String label) throws SQLException {
    return vendor().getURL(label);
  }

  @Override
  public void updateRef(int column, @Nullable Ref value) throws SQLException {
    vendor().updateRef(column, value);
  }

  @Override
  public void updateRef(String label, @Nullable Ref value) throws SQLException {
    vendor().updateRef(label, value);
  }

  @Override
  public void updateBlob(int column, @Nullable Blob value) throws SQLException {
    vendor().updateBlob(column, value);
  }

  @Override
  public void updateBlob(String label, @Nullable Blob value) throws SQLException {
    vendor().updateBlob(label, value);
  }

  @Override
  public void updateClob(int column, @Nullable Clob value) throws SQLException {
    vendor().updateClob(column, value);
  }

  @Override
  public void updateClob(String label, @Nullable Clob value) throws SQLException {
    vendor().updateClob(label, value);
  }

  @Override
  public void updateArray(int column, @Nullable Array value) throws SQLException {
    vendor().updateArray(column, value);
  }

  @Override
  public void updateArray(String label, @Nullable Array value) throws SQLException {
    vendor().updateArray(label, value);
  }

  @Override
  public @Nullable RowId getRowId(int column) throws SQLException {
    return vendor().getRowId(column);
  }

  @Override
  public @Nullable RowId getRowId(String label) throws SQLException {
    return vendor().getRowId(label);
  }

  @Override
  public void updateRowId(int column, @Nullable RowId value) throws SQLException {
    vendor().updateRowId(column, value);
  }

  @Override
  public void updateRowId(String label, @Nullable RowId value) throws SQLException {
    vendor().updateRowId(label, value);
  }

  @Override
  public int getHoldability() throws SQLException {
    return vendor().getHoldability();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return vendor().isClosed();
  }

  @Override
  public void updateNString(int column, @Nullable String value) throws SQLException {
    vendor().updateNString(column, value);
  }

  @Override
  public void updateNString(String label, @Nullable String value) throws SQLException {
    vendor().updateNString(label, value);
  }

  @Override
  public void updateNClob(int column, @Nullable NClob value) throws SQLException {
    vendor().updateNClob(column, value);
  }

  @Override
  public void updateNClob(String label, @Nullable NClob value) throws SQLException {
    vendor().updateNClob(label, value);
  }

  @Override
  public @Nullable NClob getNClob(int column) throws SQLException {
    return vendor().getNClob(column);
  }

  @Override
  public @Nullable NClob getNClob(String label) throws SQLException {
    return vendor().getNClob(label);
  }

  @Override
  public @Nullable SQLXML getSQLXML(int column) throws SQLException {
    return vendor().getSQLXML(column);
  }

  @Override
  public @Nullable SQLXML getSQLXML(String label) throws SQLException {
    return vendor().getSQLXML(label);
  }

  @Override
  public void updateSQLXML(int column, @Nullable SQLXML value) throws SQLException {
    vendor().updateSQLXML(column, value);
  }

  @Override
  public void updateSQLXML(String label, @Nullable SQLXML value) throws SQLException {
    vendor().updateSQLXML(label, value);
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return vendor().getNString(column);
  }

  @Override
  public @Nullable String getNString(String label) throws SQLException {
    return vendor().getNString(label);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return vendor().getNCharacterStream(column);
  }

  @Override
  public @Nullable Reader getNCharacterStream(String label) throws SQLException {
    return vendor().getNCharacterStream(label);
  }

  @Override
  public void updateNCharacterStream(int column, @Nullable Reader value, long length)
      throws SQLException {
    vendor().updateNCharacterStream(column, value, length);
  }

  @Override
  public void updateNCharacterStream(String label, @Nullable Reader value, long length)
      throws SQLException {
    vendor().updateNCharacterStream(label, value, length);
  }

  @Override
  public void updateAsciiStream(int column, @Nullable InputStream value, long length)
      throws SQLException {
    vendor().updateAsciiStream(column, value, length);
  }

  @Override
  public void updateBinaryStream(int column, @Nullable InputStream value, long length)
      throws SQLException {
    vendor().updateBinaryStream(column, value, length);
  }

  @Override
  public void updateCharacterStream(int column, @Nullable Reader value, long length)
      throws SQLException {
    vendor().updateCharacterStream(column, value, length);
  }

  @Override
  public void updateAsciiStream(String label, @Nullable InputStream value, long length)
      throws SQLException {
    vendor().updateAsciiStream(label, value, length);
  }

  @Override
  public void updateBinaryStream(String label, @Nullable InputStream value, long length)
      throws SQLException {
    vendor().updateBinaryStream(label, value, length);
  }

  @Override
  public void updateCharacterStream(String label, @Nullable Reader value, long length)
      throws SQLException {
    vendor().updateCharacterStream(label, value, length);
  }

  @Override
  public void updateBlob(int column, @Nullable InputStream value, long length) throws SQLException {
    vendor().updateBlob(column, value, length);
  }

  @Override
  public void updateBlob(String label, @Nullable InputStream value, long length)
      throws SQLException {
    vendor().updateBlob(label, value, length);
  }

  @Override
  public void updateClob(int column, @Nullable Reader value, long length) throws SQLException {
    vendor().updateClob(column, value, length);
  }

  @Override
  public void updateClob(String label, @Nullable Reader value, long length) throws SQLException {
    vendor().updateClob(label, value, length);
  }

  @Override
  public void updateNClob(int column, @Nullable Reader value, long length) throws SQLException {
    vendor().updateNClob(column, value, length);
  }

  @Override
  public void updateNClob(String label, @Nullable Reader value, long length) throws SQLException {
    vendor().updateNClob(label, value, length);
  }

  @Override
  public void updateNCharacterStream(int column, @Nullable Reader value) throws SQLException {
    vendor().updateNCharacterStream(column, value);
  }

  @Override
  public void updateNCharacterStream(String label, @Nullable Reader value) throws SQLException {
    vendor().updateNCharacterStream(label, value);
  }

  @Override
  public void updateAsciiStream(int column, @Nullable InputStream value) throws SQLException {
    vendor().updateAsciiStream(column, value);
  }

  @Override
  public void updateBinaryStream(int column, @Nullable InputStream value) throws SQLException {
    vendor().updateBinaryStream(column, value);
  }

  @Override
  public void updateCharacterStream(int column, @Nullable Reader value) throws SQLException {
    vendor().updateCharacterStream(column, value);
  }

  @Override
  public void updateAsciiStream(String label, @Nullable InputStream value) throws SQLException {
    vendor().updateAsciiStream(label, value);
  }

  @Override
  public void updateBinaryStream(String label, @Nullable InputStream value) throws SQLException {
    vendor().updateBinaryStream(label, value);
  }

  @Override
  public void updateCharacterStream(String label, @Nullable Reader value) throws SQLException {
    vendor().updateCharacterStream(label, value);
  }

  @Override
  public void updateBlob(int column, @Nullable InputStream value) throws SQLException {
    vendor().updateBlob(column, value);
  }

  @Override
  public void updateBlob(String label, @Nullable InputStream value) throws SQLException {
    vendor().updateBlob(label, value);
  }

  @Override
  public void updateClob(int column, @Nullable Reader value) throws SQLException {
    vendor().updateClob(column, value);
  }

  @Override
  public void updateClob(String label, @Nullable Reader value) throws SQLException {
    vendor().updateClob(label, value);
  }

  @Override
  public void updateNClob(int column, @Nullable Reader value) throws SQLException {
    vendor().updateNClob(column, value);
  }

  @Override
  public void updateNClob(String label, @Nullable Reader value) throws SQLException {
    vendor().updateNClob(label, value);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    return vendor().getObject(column, type);
  }

  @Override
  public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
    return vendor().getObject(label, type);
  }

  @Override
  public void updateObject(
      int column, @Nullable Object value, SQLType targetSqlType, int scaleOrLength)
      throws SQLException {
    vendor().updateObject(column, value, targetSqlType, scaleOrLength);
  }

  @Override
  public void updateObject(
      String label, @Nullable Object value, SQLType targetSqlType, int scaleOrLength)
      throws SQLException {
    vendor().updateObject(label, value, targetSqlType, scaleOrLength);
  }

  @Override
  public void updateObject(int column, @Nullable Object value, SQLType targetSqlType)
      throws SQLException {
    vendor().updateObject(column, value, targetSqlType);
  }

  @Override
  public void updateObject(String label, @Nullable Object value, SQLType targetSqlType)
      throws SQLException {
    vendor().updateObject(label, value, targetSqlType);
  }
}
