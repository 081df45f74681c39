package org.dormer.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.dormer.compat.IsolatedDrivers;

/** Sets up the sides on an empty database. Paths start at the project's root. */
enum Engine {
  SQLITE,
  MARIADB;

  private static final String NO_CONNECTION = "08S01";
  private static final Path DORMER = Path.of("driver", "target", "dormer-jdbc.jar");
  private static final Path VENDORS = Path.of("compat-tests", "target", "dependency");

  Sides open() throws SQLException, IOException {
    return switch (this) {
      case SQLITE -> openSqlite();
      case MARIADB -> openMariaDb();
    };
  }

  private static Sides openSqlite() throws SQLException, IOException {
    Path file = Files.createTempFile("dormer-benchmark-", ".db");
    file.toFile().deleteOnExit();
    Path old = VENDORS.resolve("sqlite-old.jar");
    return new Sides(
        connect("jdbc:sqlite:" + file, old),
        connect("jdbc:sqlite:" + file, VENDORS.resolve("sqlite-current.jar")),
        connect("jdbc:dormer:sqlite:" + file, DORMER, old),
        "DROP TABLE IF EXISTS orders");
  }

  private static Sides openMariaDb() throws SQLException {
    int port = Integer.parseInt(System.getenv().getOrDefault("DORMER_PORT_BASE", "23400")) + 10;
    String database = "dormer_benchmark_" + ProcessHandle.current().pid();
    String address =
        "mysql://127.0.0.1:%d/%s?user=root&rewriteBatchedStatements=true".formatted(port, database);
    Path connector = VENDORS.resolve("mysql-connector.jar");
    Connection plain = connect("jdbc:" + address + "&createDatabaseIfNotExist=true", connector);
    try (Statement statement = plain.createStatement()) {
      statement.execute("ALTER DATABASE CHARACTER SET utf8mb4");
    }
    return new Sides(
        plain,
        connect("jdbc:" + address, connector),
        connect("jdbc:dormer:" + address + "&dormer.mode=always", DORMER, connector),
        "DROP DATABASE " + database);
  }

  /** A class loader for each side keeps one side's JIT profile from slowing another. */
  private static Connection connect(String url, Path... jars) throws SQLException {
    try {
      return new IsolatedDrivers(List.of(jars)).connect(url, new Properties());
    } catch (SQLException e) {
      if (NO_CONNECTION.equals(e.getSQLState())) {
        throw new SQLException("Nothing listens at " + url + ". Run scripts/databases start.", e);
      }
      throw e;
    }
  }
}
