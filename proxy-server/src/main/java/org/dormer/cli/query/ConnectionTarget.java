package org.dormer.cli.query;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.dormer.driver.DormerDriver;
import org.dormer.driver.Options;
import org.dormer.proxy.drivers.DriverJars;
import org.dormer.rewriter.session.Settings;
import org.jspecify.annotations.Nullable;

/** A database to connect to. */
final class ConnectionTarget {
  /** SQLITE_OPEN_READWRITE and SQLITE_OPEN_URI, without SQLITE_OPEN_CREATE. */
  private static final int SQLITE_OPEN_EXISTING = 0x02 | 0x40;

  /** The vendor's, without {@code jdbc:}. */
  private final String url;

  private final Properties properties;
  private final List<Path> driverJars;

  /** One for all connections: an embedded engine that is loaded twice locks itself out. */
  private @Nullable ClassLoader drivers;

  ConnectionTarget(String url, Properties login, List<Path> driverJars) {
    this.url = url.strip().replaceFirst("(?i)^jdbc:(?:dormer:|(mysql:)dormer:)?", "$1");
    this.properties = login;
    this.driverJars = driverJars;
    if (is("mysql") || is("mariadb")) {
      // As in the mysql client: 5 is not true, 2020 is not a date, and sql_mode is the server's.
      suggest("tinyInt1isBit", "false");
      suggest("yearIsDateType", "false");
      suggest("jdbcCompliantTruncation", "false");
      // Otherwise a SET before each statement resets ROW_COUNT() and the warnings.
      suggest("netTimeoutForStreamingResults", "0");
      // The rows of a plain query wait on the server for as long as a pager does.
      suggest("sessionVariables", "net_write_timeout=3600");
    } else if (is("sqlite")) {
      suggest("limit_sql_length", Integer.toString(Integer.MAX_VALUE));
    }
  }

  private boolean is(String scheme) {
    return url.regionMatches(true, 0, scheme + ":", 0, scheme.length() + 1);
  }

  boolean urlSets(String key) {
    String inAuthority =
        switch (key) {
          case "user" -> "|^[\\w:]+//[^/?]*@";
          case "password" -> "|^[\\w:]+//[^/?:]*:[^/?]*@";
          default -> "";
        };
    return Pattern.compile("(?i)[?&;(,]" + key + "=" + inAuthority).matcher(url).find();
  }

  /** Sets a property of the driver, unless the user has. */
  void suggest(String key, String value) {
    if (!urlSets(key)) {
      properties.putIfAbsent(key, value);
    }
  }

  /** Keeps an embedded engine from creating a database at a mistyped path. */
  void requireExisting() {
    if (is("sqlite")) {
      suggest("open_mode", Integer.toString(SQLITE_OPEN_EXISTING));
    } else if ((is("h2") || is("hsqldb")) && !url.contains(":mem:")) {
      suggest("ifexists", "true");
    }
  }

  Settings settings() throws SQLException {
    return options().settings();
  }

  Connection connect() throws CommandFailure {
    return open(/* withDormer= */ true);
  }

  /** A connection on which every statement is the database's own. */
  Connection connectWithoutDormer() throws CommandFailure {
    return open(/* withDormer= */ false);
  }

  private Options options() throws SQLException {
    return Options.parse(url, properties, System.getProperties());
  }

  private Connection open(boolean withDormer) throws CommandFailure {
    try {
      if (drivers == null) {
        drivers = DriverJars.loader(driverJars);
      }
      Thread.currentThread().setContextClassLoader(drivers);
      String address = withDormer ? url : options().vendorUrl() + ";dormer.mode=never";
      return Objects.requireNonNull(
          new DormerDriver().connect("jdbc:dormer:" + address, properties));
    } catch (SQLException e) {
      throw cannotConnect(CommandFailure.describe(e), e);
    } catch (RuntimeException e) {
      // Some drivers meet a malformed URL in this way.
      throw cannotConnect(e.toString(), e);
    }
  }

  private CommandFailure cannotConnect(String message, Exception error) {
    // The driver's own advice is for programs that embed it.
    int advice = message.indexOf("Put the vendor's driver");
    String text =
        advice < 0
            ? message.replaceAll("\\s*\\R\\s*", " ")
            : message.substring(0, advice)
                + "Put its jar in %s, or name it with --driver-jar.".formatted(DriverJars.folder());
    Throwable root = error;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String cause = root.getMessage();
    text += cause == null || message.contains(cause.strip()) ? "" : " Cause: " + cause;
    String given = "password={" + properties.getProperty("password", "").replace('}', ' ') + "}";
    return new CommandFailure(
        CommandFailure.CONNECTION,
        "Cannot connect: " + PasswordMask.hide(text, List.of(url, given)));
  }
}
