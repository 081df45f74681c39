package org.dormer.compat;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** The two releases of SQLite, each in a class loader of its own with its own copy of Dormer. */
public enum Sqlite {
  /** 3.23.1, which has no window functions. */
  OLD("sqlite-old.jar"),
  CURRENT("sqlite-current.jar");

  private final String jar;

  @SuppressWarnings("ImmutableEnumChecker") // A class loader has state, but none that tests see.
  private final IsolatedDrivers drivers;

  Sqlite(String jar) {
    this.jar = jar;
    drivers = new IsolatedDrivers(classPath());
  }

  public Path jar() {
    return Path.of("..", "compat-tests", "target", "dependency", jar).toAbsolutePath().normalize();
  }

  /** The tests' class path, with this release as its only SQLite. */
  public List<Path> classPath() {
    Stream<Path> others =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> !entry.isEmpty())
            .map(Path::of)
            .filter(entry -> !entry.getFileName().toString().startsWith("sqlite-jdbc"));
    return Stream.concat(Stream.of(jar()), others).toList();
  }

  /** Opens a {@code jdbc:sqlite:} or {@code jdbc:dormer:sqlite:} URL with this release. */
  public Connection connect(String url, Properties properties) throws SQLException {
    return drivers.connect(url, properties);
  }
}
