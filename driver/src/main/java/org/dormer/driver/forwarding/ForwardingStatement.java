package org.dormer.driver.forwarding;

import java.sql.SQLException;
import java.sql.Statement;

/** Passes on every call that concerns neither SQL nor its results. */
public abstract class ForwardingStatement<S extends Statement> implements Statement {
  protected final S vendor;

  protected ForwardingStatement(S vendor) {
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
  public int getMaxFieldSize() throws SQLException {
    return vendor.getMaxFieldSize();
  }

  @Override
  public void setMaxFieldSize(int max) throws SQLException {
    vendor.setMaxFieldSize(max);
  }

  @Override
  public int getMaxRows() throws SQLException {
    return vendor.getMaxRows();
  }

  @Override
  public void setMaxRows(int max) throws SQLException {
    vendor.setMaxRows(max);
  }

  @Override
  public void setEscapeProcessing(boolean enable) throws SQLException {
    vendor.setEscapeProcessing(enable);
  }

  @Override
  public int getQueryTimeout() throws SQLException {
    return vendor.getQueryTimeout();
  }

  @Override
  public void setCursorName(String name) throws SQLException {
    vendor.setCursorName(name);
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    vendor.setFetchDirection(direction);
  }

  @Override
  public int getFetchDirection() throws SQLException {
    return vendor.getFetchDirection();
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    vendor.setFetchSize(rows);
  }

  @Override
  public int getFetchSize() throws SQLException {
    return vendor.getFetchSize();
  }

  @Override
  public int getResultSetConcurrency() throws SQLException {
    return vendor.getResultSetConcurrency();
  }

  @Override
  public int getResultSetType() throws SQLException {
    return vendor.getResultSetType();
  }

  @Override
  public void clearBatch() throws SQLException {
    vendor.clearBatch();
  }

  @Override
  public int getResultSetHoldability() throws SQLException {
    return vendor.getResultSetHoldability();
  }

  @Override
  public boolean isClosed() throws SQLException {
    return vendor.isClosed();
  }

  @Override
  public void setPoolable(boolean poolable) throws SQLException {
    vendor.setPoolable(poolable);
  }

  @Override
  public boolean isPoolable() throws SQLException {
    return vendor.isPoolable();
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    vendor.closeOnCompletion();
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    return vendor.isCloseOnCompletion();
  }

  @Override
  public void setLargeMaxRows(long max) throws SQLException {
    vendor.setLargeMaxRows(max);
  }

  @Override
  public long getLargeMaxRows() throws SQLException {
    return vendor.getLargeMaxRows();
  }

  @Override
  public String enquoteLiteral(String value) throws SQLException {
    return vendor.enquoteLiteral(value);
  }

  @Override
  public String enquoteIdentifier(String identifier, boolean alwaysQuote) throws SQLException {
    return vendor.enquoteIdentifier(identifier, alwaysQuote);
  }

  @Override
  public boolean isSimpleIdentifier(String identifier) throws SQLException {
    return vendor.isSimpleIdentifier(identifier);
  }

  @Override
  public String enquoteNCharLiteral(String value) throws SQLException {
    return vendor.enquoteNCharLiteral(value);
  }
}
