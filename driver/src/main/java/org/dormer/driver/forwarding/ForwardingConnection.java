package org.dormer.driver.forwarding;

import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.ShardingKey;
import java.sql.Struct;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Passes on every call that neither makes a statement or metadata nor ends the connection. */
public abstract class ForwardingConnection implements Connection {
  protected final Connection vendor;

  protected ForwardingConnection(Connection vendor) {
    this.vendor = vendor;
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return type.isInstance(this) ? type.cast(this) : vendor.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || vendor.isWrapperFor(type);
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    return vendor.nativeSQL(sql);
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    vendor.setAutoCommit(autoCommit);
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return vendor.getAutoCommit();
  }

  @Override
  public void commit() throws SQLException {
    vendor.commit();
  }

  @Override
  public void rollback() throws SQLException {
    vendor.rollback();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return vendor.isClosed();
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    vendor.setReadOnly(readOnly);
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return vendor.isReadOnly();
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    vendor.setCatalog(catalog);
  }

  @Override
  public @Nullable String getCatalog() throws SQLException {
    return vendor.getCatalog();
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    vendor.setTransactionIsolation(level);
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    return vendor.getTransactionIsolation();
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    return vendor.getWarnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    vendor.clearWarnings();
  }

  @Override
  public Map<String, Class<?>> getTypeMap() throws SQLException {
    return vendor.getTypeMap();
  }

  @Override
  public void setTypeMap(Map<String, Class<?>> map) throws SQLException {
    vendor.setTypeMap(map);
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    vendor.setHoldability(holdability);
  }

  @Override
  public int getHoldability() throws SQLException {
    return vendor.getHoldability();
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return vendor.setSavepoint();
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    return vendor.setSavepoint(name);
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    vendor.rollback(savepoint);
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    vendor.releaseSavepoint(savepoint);
  }

  @Override
  public Clob createClob() throws SQLException {
    return vendor.createClob();
  }

  @Override
  public Blob createBlob() throws SQLException {
    return vendor.createBlob();
  }

  @Override
  public NClob createNClob() throws SQLException {
    return vendor.createNClob();
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    return vendor.createSQLXML();
  }

  @Override
  public boolean isValid(int timeout) throws SQLException {
    return vendor.isValid(timeout);
  }

  @Override
  public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
    vendor.setClientInfo(name, value);
  }

  @Override
  public void setClientInfo(Properties properties) throws SQLClientInfoException {
    vendor.setClientInfo(properties);
  }

  @Override
  public @Nullable String getClientInfo(String name) throws SQLException {
    return vendor.getClientInfo(name);
  }

  @Override
  public Properties getClientInfo() throws SQLException {
    return vendor.getClientInfo();
  }

  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    return vendor.createArrayOf(typeName, elements);
  }

  @Override
  public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    return vendor.createStruct(typeName, attributes);
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    vendor.setSchema(schema);
  }

  @Override
  public @Nullable String getSchema() throws SQLException {
    return vendor.getSchema();
  }

  @Override
  public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
    vendor.setNetworkTimeout(executor, milliseconds);
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    return vendor.getNetworkTimeout();
  }

  @Override
  public void beginRequest() throws SQLException {
    vendor.beginRequest();
  }

  @Override
  public void endRequest() throws SQLException {
    vendor.endRequest();
  }

  @Override
  public boolean setShardingKeyIfValid(
      ShardingKey shardingKey, ShardingKey superShardingKey, int timeout) throws SQLException {
    return vendor.setShardingKeyIfValid(shardingKey, superShardingKey, timeout);
  }

  @Override
  public boolean setShardingKeyIfValid(ShardingKey shardingKey, int timeout) throws SQLException {
    return vendor.setShardingKeyIfValid(shardingKey, timeout);
  }

  @Override
  public void setShardingKey(ShardingKey shardingKey, ShardingKey superShardingKey)
      throws SQLException {
    vendor.setShardingKey(shardingKey, superShardingKey);
  }

  @Override
  public void setShardingKey(ShardingKey shardingKey) throws SQLException {
    vendor.setShardingKey(shardingKey);
  }
}
