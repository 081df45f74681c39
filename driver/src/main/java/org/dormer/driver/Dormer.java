package org.dormer.driver;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import javax.sql.DataSource;
import org.dormer.rewriter.session.Settings;

/**
 * Adds window functions to connections that come from elsewhere, where there is no URL to change.
 */
public final class Dormer {
  private Dormer() {}

  /** Like {@link #wrap(Connection, Properties)}, with the default options. */
  public static Connection wrap(Connection connection) throws SQLException {
    return wrap(connection, new Properties());
  }

  /**
   * The same session and transaction, with window functions. Closing the result closes {@code
   * connection}.
   *
   * @param options {@code dormer.*} options only
   */
  public static Connection wrap(Connection connection, Properties options) throws SQLException {
    return new DormerConnection(connection, settings(options));
  }

  /** Like {@link #wrap(DataSource, Properties)}, with the default options. */
  public static DataSource wrap(DataSource source) throws SQLException {
    return wrap(source, new Properties());
  }

  /**
   * A data source that wraps each connection of another, which may be a pool. It is {@link
   * AutoCloseable}, and then closes {@code source} if that is too.
   *
   * @param options {@code dormer.*} options only
   */
  public static DataSource wrap(DataSource source, Properties options) throws SQLException {
    return new WrappedDataSource(source, settings(options));
  }

  private static Settings settings(Properties given) throws SQLException {
    Options options = Options.parse("", given, System.getProperties());
    if (!options.vendorProperties().isEmpty()) {
      throw new SQLException(
          "Only dormer.* options apply to a connection that is wrapped, not "
              + options.vendorProperties().keySet()
              + ".",
          "08001");
    }
    return options.settings();
  }
}
