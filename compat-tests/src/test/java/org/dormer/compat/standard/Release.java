package org.dormer.compat.standard;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.stream.Stream;
import org.dormer.driver.DormerDriver;

/** The embedded databases, each with a class loader of its own. */
public enum Release {
  DERBY_10_14(
      "derby:memory:%s;create=true",
      ";territory=en_US;collation=TERRITORY_BASED:SECONDARY", "derby-old"),
  DERBY_10_16(
      "derby:memory:%s;create=true",
      ";territory=en_US;collation=TERRITORY_BASED:SECONDARY", "derby", "derby-shared"),
  HSQLDB("hsqldb:mem:%s;shutdown=true", ";sql.ignore_case=true", "hsqldb"),
  H2_1_4("h2:mem:%s", ";IGNORECASE=TRUE", "h2-old"),
  /** It has windows of its own. */
  H2_2("h2:mem:%s", ";IGNORECASE=TRUE", "h2"),
  /** Its text never tells letter cases apart. */
  ACCESS(
      "ucanaccess://target/%s.accdb;newDatabaseVersion=V2010;immediatelyReleaseResources=true",
      "", "ucanaccess", "jackcess", "hsqldb");

  static {
    System.setProperty("derby.stream.error.file", "target/derby.log");
    // DriverManager scans for drivers once, with the context class loader of its first caller.
    DriverManager.getDrivers();
  }

  private final String address;
  private final String ignoringCase;

  @SuppressWarnings("ImmutableEnumChecker") // A class loader has state, but none that tests see.
  private final ClassLoader loader;

  Release(String address, String ignoringCase, String... jars) {
    this.address = address;
    this.ignoringCase = ignoringCase;
    loader =
        new URLClassLoader(
            Stream.of(jars).map(Release::url).toArray(URL[]::new),
            ClassLoader.getPlatformClassLoader());
  }

  private static URL url(String jar) {
    try {
      return Path.of("target", "dependency", jar + ".jar").toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A class of this release. */
  Class<?> type(String name) throws ClassNotFoundException {
    return loader.loadClass(name);
  }

  /** The vendor's driver. */
  Driver driver() {
    return ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
  }

  boolean isDerby() {
    return this == DERBY_10_14 || this == DERBY_10_16;
  }

  /** A new, empty database. Options read {@code name=value}, and are Dormer's. */
  public Database create(boolean ignoreCase, String... options) throws SQLException {
    String url = address.formatted("db" + UUID.randomUUID()) + (ignoreCase ? ignoringCase : "");
    return new Database(this, url, options);
  }

  /** Dormer finds the vendor's driver through the context class loader. */
  Connection connect(String url, Properties properties) throws SQLException {
    Thread thread = Thread.currentThread();
    ClassLoader outer = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return new DormerDriver().connect(url, properties);
    } finally {
      thread.setContextClassLoader(outer);
    }
  }
}
