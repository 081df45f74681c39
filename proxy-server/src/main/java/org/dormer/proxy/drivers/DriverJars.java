package org.dormer.proxy.drivers;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The jars that the user names, and those in the folder {@code drivers} beside dormer.jar. */
public final class DriverJars {
  private DriverJars() {}

  public static Path folder() {
    try {
      URL jar = DriverJars.class.getProtectionDomain().getCodeSource().getLocation();
      return Path.of(jar.toURI()).resolveSibling("drivers");
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Dormer's driver finds the vendor's once this is the context class loader of the thread that
   * connects. The named jars come first, so that one can stand in for another release of itself.
   */
  public static ClassLoader loader(List<Path> named) throws SQLException {
    try {
      List<URL> urls = new ArrayList<>();
      for (Path jar : Stream.concat(named.stream(), inFolder().stream()).toList()) {
        urls.add(jar.toUri().toURL());
      }
      return new URLClassLoader(urls.toArray(URL[]::new), DriverJars.class.getClassLoader());
    } catch (IOException e) {
      throw new SQLException("Cannot load the drivers: " + e, e);
    }
  }

  private static List<Path> inFolder() throws IOException {
    if (!Files.isDirectory(folder())) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder())) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }
}
