package org.dormer.compat.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the other tests of this package do not ask of Connector/J 5.1: writes, and its own URLs. */
@Timeout(120)
final class ConnectorJ5Test {
  @RegisterExtension
  static final Scratch database =
      Scratch.on(Server.MYSQL_5_7)
          .with(
              "CREATE TABLE t (x INT PRIMARY KEY, word VARCHAR(9))",
              "INSERT INTO t VALUES (1, 'é😀'), (2, '表')",
              "CREATE TABLE log (id INT AUTO_INCREMENT PRIMARY KEY, n INT UNIQUE, word VARCHAR(9))");

  @ParameterizedTest
  @ValueSource(
      strings = {"characterEncoding=latin1", "useServerPrepStmts=true&characterEncoding=UTF-8"})
  void writesKeepTheirTextKeysAndCounts(String options) throws SQLException {
    database.execute("TRUNCATE log");
    try (Connection dormer = Release.CONNECTOR_J_5.throughDormer(database, "user=root&" + options);
        PreparedStatement insert =
            dormer.prepareStatement(
                "INSERT INTO log (n, word) SELECT ? + RANK() OVER w, REVERSE(FIRST_VALUE(word) OVER w) FROM t WINDOW w AS (ORDER BY x) ORDER BY x",
                Statement.RETURN_GENERATED_KEYS)) {
      insert.setInt(1, 10);
      assertThat(insert.executeUpdate()).isEqualTo(2);
      assertThat(
              Observations.of(insert.getGeneratedKeys(), 1, Map.of("key", ResultSet::getLong))
                  .values())
          .containsExactly("Long 1", "Long 2");

      for (int base : new int[] {10, 20}) {
        insert.setInt(1, base);
        insert.addBatch();
      }
      assertThatThrownBy(insert::executeBatch)
          .isInstanceOfSatisfying(
              BatchUpdateException.class,
              error ->
                  assertThat(error.getUpdateCounts()).containsExactly(Statement.EXECUTE_FAILED, 2));
    }
    assertThat(Answer.of(database.vendor(), "SELECT n, word FROM log ORDER BY n").lines())
        .containsExactly("(11, '😀é')", "(12, '😀é')", "(21, '😀é')", "(22, '😀é')");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"dormer:mysql:", "mysql:dormer:loadbalance:", "dormer:mysql:replication:"})
  void connectionsWithSeveralHostsWork(String scheme) throws SQLException {
    String url =
        database.url(Account.READER).replaceFirst("dormer:mysql://([^/]*)", scheme + "//$1,$1");
    try (Connection dormer = Release.CONNECTOR_J_5.open(url)) {
      assertThat(Answer.ofPrepared(dormer, "SELECT SUM(x) OVER () FROM t WHERE x > ?", 0).lines())
          .containsExactly("(3)", "(3)");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cacheResultSetMetadata=true", "useCursorFetch=true&defaultFetchSize=1"})
  void theSessionIsLeftAsItWas(String options) throws SQLException {
    try (Connection dormer = Release.CONNECTOR_J_5.throughDormer(database, options);
        Statement statement = dormer.createStatement()) {
      statement.execute("SET net_write_timeout = 77");
      dormer.setCatalog("information_schema");
      assertThat(
              Observations.of(
                      statement.executeQuery("SELECT SUM(x) OVER () FROM t"),
                      1,
                      Map.of("sum", ResultSet::getInt))
                  .values())
          .containsExactly("Integer 3", "Integer 3");
      assertThat(Answer.of(dormer, "SELECT @@net_write_timeout, DATABASE()").lines())
          .containsExactly("(77, 'information_schema')");
    }
  }
}
