package org.dormer.driver;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.dormer.driver.sqlite.OpenMode;
import org.dormer.rewriter.session.Settings;
import org.jspecify.annotations.Nullable;

/**
 * Connects to {@code jdbc:dormer:<the vendor's URL without "jdbc:">}. For programs that choose
 * their SQL dialect by a URL's start, {@code jdbc:mysql:dormer:} means {@code jdbc:dormer:mysql:}.
 */
public final class DormerDriver implements Driver {
  private static final Pattern PREFIX = Pattern.compile("(?i)^jdbc:(mysql:)?dormer:");

  static {
    try {
      DriverManager.registerDriver(new DormerDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    if (url == null) {
      throw new SQLException("The URL is null.");
    }
    return isDormerUrl(url);
  }

  /** Whether a URL is meant for this driver. */
  public static boolean isDormerUrl(String url) {
    return PREFIX.matcher(url).lookingAt();
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    Options options = options(url, properties);
    Settings settings = options.settings();
    Properties forVendor = options.vendorProperties();
    OpenMode.choose(options.vendorUrl(), forVendor);
    Connection vendor =
        VendorDrivers.find(options.vendorUrl()).connect(options.vendorUrl(), forVendor);
    try {
      SparkGuard.check(url, vendor);
      return new DormerConnection(vendor, settings);
    } catch (SQLException | RuntimeException e) {
      try (vendor) {
        throw e;
      }
    }
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties)
      throws SQLException {
    if (!acceptsURL(url)) {
      return new DriverPropertyInfo[0];
    }
    Options options = options(url, properties);
    List<DriverPropertyInfo> all = new ArrayList<>(options.describe());
    Collections.addAll(
        all,
        VendorDrivers.find(options.vendorUrl())
            .getPropertyInfo(options.vendorUrl(), options.vendorProperties()));
    return all.toArray(DriverPropertyInfo[]::new);
  }

  private static Options options(String url, @Nullable Properties properties) throws SQLException {
    return Options.parse(
        PREFIX.matcher(url).replaceFirst("jdbc:$1"),
        properties == null ? new Properties() : properties,
        System.getProperties());
  }

  @Override
  public int getMajorVersion() {
    return 0;
  }

  @Override
  public int getMinorVersion() {
    return 3;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger("org.dormer");
  }
}
