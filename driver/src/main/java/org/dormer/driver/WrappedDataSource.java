package org.dormer.driver;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.dormer.rewriter.session.Settings;
import org.jspecify.annotations.Nullable;

/** Another data source, with window functions on each of its connections. */
final class WrappedDataSource implements DataSource, AutoCloseable {
  private final DataSource source;
  private final Settings settings;

  WrappedDataSource(DataSource source, Settings settings) {
    this.source = source;
    this.settings = settings;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return wrap(source.getConnection());
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    return wrap(source.getConnection(user, password));
  }

  private Connection wrap(Connection borrowed) throws SQLException {
    try {
      return new DormerConnection(borrowed, settings);
    } catch (SQLException | RuntimeException e) {
      try (borrowed) {
        throw e;
      }
    }
  }

  /** A container closes the data source that it was given, and expects the pool to stop. */
  @Override
  public void close() throws Exception {
    if (source instanceof AutoCloseable pool) {
      pool.close();
    }
  }

  @Override
  public @Nullable PrintWriter getLogWriter() throws SQLException {
    return source.getLogWriter();
  }

  @Override
  public void setLogWriter(@Nullable PrintWriter writer) throws SQLException {
    source.setLogWriter(writer);
  }

  @Override
  public int getLoginTimeout() throws SQLException {
    return source.getLoginTimeout();
  }

  @Override
  public void setLoginTimeout(int seconds) throws SQLException {
    source.setLoginTimeout(seconds);
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return source.getParentLogger();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return type.isInstance(this) ? type.cast(this) : source.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || source.isWrapperFor(type);
  }
}
