package org.dormer.compat.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.IsolatedDrivers;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;

class DriverJarIT {
  private static final Path JAR = Path.of("..", "driver", "target", "dormer-jdbc.jar");

  @Test
  void staysUnderFifteenMegabytes() {
    assertThat(JAR.toFile().length()).isLessThan(15_000_000);
  }

  @Test
  void everyClassIsUnderDormersOwnPackage() throws IOException {
    assertThat(classes(JAR))
        .contains("org/dormer/driver/DormerDriver.class")
        .filteredOn(name -> !name.startsWith("org/dormer/"))
        .isEmpty();
  }

  @Test
  void holdsNoVendorDriverUnderAnyName() throws IOException {
    assertThat(classes(JAR))
        .filteredOn(name -> name.matches(".*(sqlite/JDBC|mysql/cj/|mariadb/jdbc/).*"))
        .isEmpty();
  }

  @Test
  void needsOnlySqlitesJarBesideIt() throws SQLException {
    assertRanks(Sqlite.OLD.jar(), "jdbc:dormer:sqlite::memory:");
  }

  @Test
  void needsOnlyConnectorJBesideIt() throws SQLException {
    try (Scratch database = Scratch.on(Server.MYSQL_5_7)) {
      assertRanks(
          Path.of("target", "dependency", "mysql-connector.jar"), database.url(Account.READER));
    }
  }

  private static void assertRanks(Path vendorJar, String url) throws SQLException {
    String sql =
        """
        SELECT x, ABS(RANK() OVER (ORDER BY x DESC))
        FROM (SELECT 5 AS x UNION ALL SELECT 7 UNION ALL SELECT 7) AS t ORDER BY x""";
    try (Connection connection =
        new IsolatedDrivers(List.of(JAR, vendorJar)).connect(url, new Properties())) {
      assertThat(Answer.of(connection, sql).lines()).containsExactly("(5, 3)", "(7, 1)", "(7, 1)");
    }
  }

  static List<String> classes(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      return file.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")).toList();
    }
  }
}
