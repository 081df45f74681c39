package org.dormer.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.dormer.compat.IsolatedDrivers;

/** One set of tables, kept between runs, and the ways to reach it. Paths start at the root. */
record Dataset(EnginePair engine, String name) {
  static final Path DORMER = Path.of("driver", "target", "dormer-jdbc.jar");
  private static final Path VENDORS = Path.of("compat-tests", "target", "dependency");
  private static final Path CONNECTOR = VENDORS.resolve("mysql-connector.jar");
  private static final Path FILES = Path.of("benchmarks", "target", "data");
  private static final String NO_CONNECTION = "08S01";
  private static final int PORT_BASE =
      Integer.parseInt(System.getenv().getOrDefault("DORMER_PORT_BASE", "23400"));

  /** A class loader for each route keeps one side's JIT profile from slowing another. */
  private static final Map<List<?>, IsolatedDrivers> LOADERS = new ConcurrentHashMap<>();

  /** Generates those of the tables that an earlier run has not left behind. */
  void provide(Collection<GeneratedTable> tables) throws SQLException, IOException {
    Files.createDirectories(FILES);
    try (Connection plain = plain();
        Connection modern = modern()) {
      for (GeneratedTable table : tables) {
        table.createIfMissing(plain);
        table.createIfMissing(modern);
      }
    }
  }

  String describe() throws SQLException {
    try (Connection plain = plain();
        Connection modern = modern()) {
      return "native is %s, Dormer runs on %s"
          .formatted(
              modern.getMetaData().getDatabaseProductVersion(),
              plain.getMetaData().getDatabaseProductVersion());
    }
  }

  /** Dormer's backend without Dormer. */
  Connection plain() throws SQLException {
    return connect("plain", plainUrl(), vendorJar());
  }

  Connection modern() throws SQLException {
    return switch (engine) {
      case SQLITE -> connect("native", plainUrl(), VENDORS.resolve("sqlite-current.jar"));
      case MARIADB -> connect("native", plainUrl(), CONNECTOR);
      case MYSQL -> connect("native", serverUrl(PORT_BASE + 84), CONNECTOR);
    };
  }

  /** Each option is written as {@code name=value}. */
  Connection dormer(String... options) throws SQLException {
    return connect("dormer", dormerUrl(options), DORMER, vendorJar());
  }

  /** A client of the proxy, which has the server prepare its prepared statements. */
  Connection client(ProxyProcess proxy) throws SQLException {
    String path =
        engine == EnginePair.SQLITE
            ? "main?user=%1$s&password=%1$s".formatted(ProxyProcess.GATEWAY_ACCOUNT)
            : schema() + "?user=root";
    String url = "jdbc:mysql://127.0.0.1:%d/%s&useServerPrepStmts=true";
    return connect("client", url.formatted(proxy.port(), path), CONNECTOR);
  }

  String plainUrl() {
    return engine == EnginePair.SQLITE
        ? "jdbc:sqlite:" + FILES.resolve(name + ".db").toAbsolutePath()
        : serverUrl(port());
  }

  String dormerUrl(String... options) {
    StringBuilder url = new StringBuilder(plainUrl().replaceFirst("jdbc:", "jdbc:dormer:"));
    url.append(engine == EnginePair.SQLITE ? '?' : '&').append("dormer.mode=always");
    for (String option : options) {
      url.append('&').append(option);
    }
    return url.toString();
  }

  Path vendorJar() {
    return engine == EnginePair.SQLITE ? VENDORS.resolve("sqlite-old.jar") : CONNECTOR;
  }

  /** That of the server which Dormer runs on. */
  int port() {
    return PORT_BASE + (engine == EnginePair.MYSQL ? 57 : 10);
  }

  private String schema() {
    return "dormer_benchmark_" + name;
  }

  private String serverUrl(int port) {
    return "jdbc:mysql://127.0.0.1:%d/%s?user=root".formatted(port, schema())
        + "&createDatabaseIfNotExist=true&rewriteBatchedStatements=true";
  }

  private Connection connect(String route, String url, Path... jars) throws SQLException {
    try {
      return LOADERS
          .computeIfAbsent(List.of(engine, route), key -> new IsolatedDrivers(List.of(jars)))
          .connect(url, new Properties());
    } catch (SQLException e) {
      if (NO_CONNECTION.equals(e.getSQLState())) {
        throw new SQLException("Nothing listens at " + url + ". Run scripts/databases start.", e);
      }
      throw e;
    }
  }
}
