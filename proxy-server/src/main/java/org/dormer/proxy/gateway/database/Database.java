package org.dormer.proxy.gateway.database;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.dormer.proxy.drivers.DriverJars;
import org.dormer.proxy.gateway.statement.Failure;
import org.dormer.proxy.gateway.statement.Flavor;
import org.dormer.rewriter.Settings;

/** The database behind the gateway. */
public final class Database implements AutoCloseable {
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
  private final Flavor flavor;
  private final Connections connections;

  /** An embedded database may shut down, or forget its tables, with its last connection. */
  private final Connection keeper;

  private final String name;
  private final int isolation;
  private final int fetchSize;

  /** Fails unless the database can be read. {@code settings} bound the results that it holds. */
  public Database(Source source, Settings settings) throws SQLException {
    this.source = source;
    this.settings = settings;
    flavor = Flavor.ofUrl(source.url());
    connections =
        new Connections(
            source.url(),
            properties(source, flavor),
            DriverJars.loader(source.driverJars()),
            source.poolSize());
    keeper = connections.open();
    try {
      if (flavor == Flavor.SQLITE) {
        keeper.prepareStatement("SELECT 1 FROM sqlite_master").close(); // It opens any file.
      }
      isolation = keeper.getTransactionIsolation();
      boolean connectorJ = keeper.getMetaData().getDriverName().equals("MySQL Connector/J");
      fetchSize = connectorJ ? Integer.MIN_VALUE : FETCH_SIZE;
      String catalog = keeper.getCatalog();
      name = catalog == null || catalog.isEmpty() ? "main" : catalog;
    } catch (SQLException e) {
      close();
      throw e;
    }
  }

  private static Properties properties(Source source, Flavor flavor) {
    Properties all = new Properties();
    all.putAll(source.properties());
    if (flavor == Flavor.SQLITE) {
      all.putAll(sqliteLimits(source));
      if (!source.url().contains("open_mode=")) {
        all.setProperty("open_mode", Integer.toString(SQLITE_OPEN_EXISTING));
      }
    } else if (source.url().startsWith("jdbc:duckdb:")) {
      // It would take any file's name for that of a table.
      all.setProperty("enable_external_access", "false");
    } else if (flavor == Flavor.MYSQL) {
      // The drivers would make 5 true, and 2020 the first of January.
      all.setProperty("tinyInt1isBit", "false");
      all.setProperty("yearIsDateType", "false");
    }
    return all;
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

  /** The name under which clients see the database. */
  public String name() {
    return name;
  }

  /** Fails unless the name is this database's. */
  public void checkName(String asked) throws SQLException {
    if (!asked.equalsIgnoreCase(name)) {
      throw Failure.UNKNOWN_DATABASE.because(
          "Unknown database '" + asked + "'. The gateway serves '" + name + "'.");
    }
  }

  /** The level with which a connection starts, as one of {@link Connection}'s constants. */
  public int isolation() {
    return isolation;
  }

  public Flavor flavor() {
    return flavor;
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

  Connection borrow() throws SQLException {
    return connections.borrow();
  }

  /** A new SQLite database in memory, which the caller closes. */
  Connection openScratch() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite::memory:", sqliteLimits(source));
  }

  void discard(Connection borrowed) throws SQLException {
    connections.discard(borrowed);
  }

  @Override
  public void close() {
    try {
      keeper.close();
    } catch (SQLException alreadyLost) {
      // It held no work of a client's.
    }
  }
}
