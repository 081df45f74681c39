package org.dormer.compat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;

/** The JDBC drivers of a class path that sees nothing else but the JDK, as in a database tool. */
public final class IsolatedDrivers {
  static {
    // DriverManager scans for drivers once, with the context class loader of its first caller.
    DriverManager.getDrivers();
  }

  private final ClassLoader loader;

  public IsolatedDrivers(List<Path> classPath) {
    URL[] urls = classPath.stream().map(IsolatedDrivers::url).toArray(URL[]::new);
    loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }

  public Connection connect(String url, Properties properties) throws SQLException {
    // The tests' own class path holds current SQLite, which must not stand in for the one here.
    Thread thread = Thread.currentThread();
    ClassLoader outer = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        if (driver.acceptsURL(url)) {
          return driver.connect(url, properties);
        }
      }
      throw new SQLException("No driver accepts " + url);
    } finally {
      thread.setContextClassLoader(outer);
    }
  }

  private static URL url(Path path) {
    try {
      return path.toUri().toURL();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
