package org.dormer.compat.driver;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.dormer.compat.Account;
import org.dormer.compat.IsolatedDrivers;
import org.dormer.compat.Scratch;
import org.dormer.compat.Sqlite;

/** The releases of the two drivers for MySQL that Dormer is tested with. */
public enum Release {
  CONNECTOR_J_5("mysql", "mysql-5.1.jar"),
  CONNECTOR_J_OLDEST("mysql", "mysql-oldest.jar"),
  CONNECTOR_J("mysql", null),
  CONNECTOR_J_NEWEST("mysql", "mysql-newest.jar"),
  MARIADB_OLDEST("mariadb", "mariadb-oldest.jar"),
  MARIADB("mariadb", null);

  private final String scheme;

  @SuppressWarnings("ImmutableEnumChecker") // A class loader has state, but none that tests see.
  private final IsolatedDrivers drivers;

  Release(String scheme, String jar) {
    this.scheme = scheme;
    List<Path> classPath = new ArrayList<>(Sqlite.CURRENT.classPath());
    if (jar != null) {
      classPath.removeIf(entry -> entry.getFileName().toString().matches("(mysql|mariadb)-.*"));
      classPath.add(Sqlite.CURRENT.jar().resolveSibling(jar));
    }
    drivers = jar == null ? null : new IsolatedDrivers(classPath);
  }

  /** Opens the database as its reader. Options read {@code a=b&c=d}. */
  Connection throughDormer(Scratch database, String options) throws SQLException {
    return open("jdbc:dormer:", database, options + "&dormer.mode=always");
  }

  Connection directly(Scratch database, String options) throws SQLException {
    return open("jdbc:", database, options);
  }

  private Connection open(String prefix, Scratch database, String options) throws SQLException {
    return open(
        database.url(Account.READER).replace("jdbc:dormer:mysql", prefix + scheme) + "&" + options);
  }

  public Connection open(String url) throws SQLException {
    // Connector/J 5.1 does not know sslMode.
    String plain = this == CONNECTOR_J_5 ? url + "&useSSL=false" : url;
    return drivers == null
        ? DriverManager.getConnection(plain)
        : drivers.connect(plain, new Properties());
  }
}
