package org.dormer.proxy.gateway.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.dormer.driver.DormerDriver;
import org.dormer.proxy.drivers.DriverJars;
import org.dormer.proxy.gateway.statement.DatabaseKind;
import org.dormer.proxy.gateway.statement.MySqlError;
import org.dormer.rewriter.session.Settings;

/**
 * The database behind the gateway. Its pool keeps new connections ready and bounds their number,
 * but hands none out twice: SQL can change a connection in ways that nothing resets.
 */
public final class Database implements AutoCloseable {
  private static final Duration WAIT_LIMIT = Duration.ofSeconds(5);
  private static final int SPARE_CONNECTIONS = 4;
  private static final int FETCH_SIZE = 1000;

  /** SQLITE_OPEN_READWRITE and SQLITE_OPEN_URI: a mistyped path must not create a database. */
  private static final int SQLITE_OPEN_EXISTING = 0x02 | 0x40;

  /**
   * Where the database is, and how much of it is used at once.
   *
   * @param url the vendor's JDBC URL
   * @param properties for Dormer's driver and the vendor's
   * @param driverJars vendor's drivers that the proxy does not bring
   * @param maxRowBytes the size of the largest row that is served
   */
  public record Source(
      String url, Properties properties, List<Path> driverJars, int poolSize, int maxRowBytes) {}

  private final Source source;
  private final Settings settings;
  private final DatabaseKind databaseKind;
  private final HikariDataSource pool;
  private final AtomicLong lent = new AtomicLong();
  private final String name;
  private final int isolation;
  private final int fetchSize;

  /** Fails unless the database can be read. {@code settings} bound the results that it holds. */
  public Database(Source source, Settings settings) throws SQLException {
    this.source = source;
    this.settings = settings;
    databaseKind = DatabaseKind.ofUrl(source.url());
    pool = openPool(source, databaseKind);
    try (Connection connection = pool.getConnection()) {
      isolation = connection.getTransactionIsolation();
      boolean connectorJ = connection.getMetaData().getDriverName().equals("MySQL Connector/J");
      fetchSize = connectorJ ? Integer.MIN_VALUE : FETCH_SIZE;
      String catalog = connection.getCatalog();
      name = catalog == null || catalog.isEmpty() ? "main" : catalog;
    } catch (SQLException e) {
      pool.close();
      throw e;
    }
  }

  private static HikariDataSource openPool(Source source, DatabaseKind databaseKind)
      throws SQLException {
    HikariConfig config = new HikariConfig();
    config.setPoolName("gateway");
    config.setDriverClassName(DormerDriver.class.getName());
    config.setJdbcUrl("jdbc:dormer:" + source.url().substring("jdbc:".length()));
    config.setDataSourceProperties(source.properties());
    config.setMaximumPoolSize(source.poolSize());
    config.setMinimumIdle(Math.min(SPARE_CONNECTIONS, source.poolSize()));
    config.setConnectionTimeout(WAIT_LIMIT.toMillis());
    config.setValidationTimeout(WAIT_LIMIT.toMillis() / 2);
    config.setExceptionOverride(new EvictOnlyIfLost());
    if (databaseKind == DatabaseKind.SQLITE) {
      config.setDataSourceProperties(sqliteLimits(source));
      if (!source.url().contains("open_mode=")) {
        config.addDataSourceProperty("open_mode", Integer.toString(SQLITE_OPEN_EXISTING));
      }
    } else if (source.url().startsWith("jdbc:duckdb:")) {
      // It would take any file's name for that of a table.
      config.addDataSourceProperty("enable_external_access", "false");
    } else if (databaseKind == DatabaseKind.MYSQL) {
      // The drivers would make 5 true, and 2020 the first of January.
      config.addDataSourceProperty("tinyInt1isBit", "false");
      config.addDataSourceProperty("yearIsDateType", "false");
    }

    // Dormer's driver finds the vendor's through the class loader of the thread that connects.
    ClassLoader drivers = DriverJars.loader(source.driverJars());
    config.setThreadFactory(threadsWith(drivers));
    Thread current = Thread.currentThread();
    ClassLoader outer = current.getContextClassLoader();
    current.setContextClassLoader(drivers);
    try {
      return new HikariDataSource(config);
    } catch (PoolInitializationException e) {
      throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e);
    } finally {
      current.setContextClassLoader(outer);
    }
  }

  /** These override the URL. With no database to attach, VACUUM INTO fails as well. */
  private static Properties sqliteLimits(Source source) {
    Properties limits = new Properties();
    limits.setProperty("limit_attached", "0");
    limits.setProperty("enable_load_extension", "false");
    limits.setProperty("limit_length", Integer.toString(source.maxRowBytes()));
    // The server has its own limit on a statement, and sqlite-jdbc's default is only 1 MB.
    limits.setProperty("limit_sql_length", Integer.toString(Integer.MAX_VALUE));
    return limits;
  }

  private static ThreadFactory threadsWith(ClassLoader loader) {
    return task -> {
      Thread thread = new Thread(task, "dormer-pool");
      thread.setDaemon(true);
      thread.setContextClassLoader(loader);
      return thread;
    };
  }

  /** The name under which clients see the database. */
  public String name() {
    return name;
  }

  /** Fails unless the name is this database's. */
  public void checkName(String asked) throws SQLException {
    if (!asked.equalsIgnoreCase(name)) {
      throw MySqlError.UNKNOWN_DATABASE.because(
          "Unknown database '" + asked + "'. The gateway serves '" + name + "'.");
    }
  }

  /** The level with which a connection starts, as one of {@link Connection}'s constants. */
  public int isolation() {
    return isolation;
  }

  public DatabaseKind databaseKind() {
    return databaseKind;
  }

  public int maxRowBytes() {
    return source.maxRowBytes();
  }

  /** What keeps the driver from reading a whole result into memory. */
  int fetchSize() {
    return fetchSize;
  }

  Settings settings() {
    return settings;
  }

  /**
   * The pool opens about 30 connections a second. A client waits for as long as that queue moves.
   */
  Connection borrow() throws SQLException {
    while (true) {
      long before = lent.get();
      try {
        Connection connection = pool.getConnection();
        lent.incrementAndGet();
        return connection;
      } catch (SQLTransientConnectionException e) {
        if (e.getCause() != null) {
          // The cause is not for clients to read: it may quote the URL.
          throw MySqlError.UNREACHABLE.because("The gateway cannot reach its database.");
        } else if (lent.get() == before
            || pool.getHikariPoolMXBean().getActiveConnections() >= source.poolSize()) {
          throw MySqlError.TOO_MANY_CONNECTIONS.because(
              "None of the gateway's %d database connections became free."
                  .formatted(source.poolSize()));
        }
      }
    }
  }

  /** A new SQLite database in memory, which the caller closes. */
  Connection openScratch() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite::memory:", sqliteLimits(source));
  }

  /** Closes a borrowed connection for good. Some drivers would commit its open transaction. */
  void discard(Connection connection) throws SQLException {
    try {
      if (!connection.isClosed() && !connection.getAutoCommit()) {
        connection.rollback();
      }
    } finally {
      pool.evictConnection(connection);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
