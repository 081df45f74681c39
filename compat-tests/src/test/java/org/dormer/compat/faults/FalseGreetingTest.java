package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Connector;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.dormer.compat.reuse.CountingLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A proxy before the server greets with a version of its own choice. */
class FalseGreetingTest {
  private static final String[] TABLE = {
    "CREATE TABLE t (s VARCHAR(5), at DATETIME)", "INSERT INTO t VALUES ('a', NOW()), ('A', NOW())"
  };

  @ParameterizedTest
  @CsvSource({
    "MYSQL_5_7, 5.7.20, 8.0.11",
    "MYSQL_5_7, 5.7.20, 5.5.30",
    "MYSQL_5_5, 5.5.9, 5.7.9",
    "MYSQL_8_4, 8.4.2, 5.7.9"
  })
  void theServerIsAsked(Server server, String version, String claimed) throws Exception {
    try (Scratch database = Scratch.on(server, Connector.MARIADB).with(TABLE);
        Forwarder proxy = new Forwarder(server.port());
        TestRelay relay = new TestRelay().reportingMySql8()) {
      String url = database.url(Account.READER).replace(":" + server.port(), ":" + proxy.port());
      proxy.greetAs(version, claimed);
      try (Connection connection = DriverManager.getConnection(url)) {
        assertThat(connection.getMetaData().getDatabaseProductVersion()).startsWith(claimed);
        assertAnswers(connection);
      }
      Connection relayed = database.connectThrough(relay.start(proxy.port()), Account.READER);
      assertAnswers(relayed);
      assertThat(Answer.of(relayed, "SELECT @@transaction_isolation FROM t FOR SHARE").lines())
          .containsOnly("('REPEATABLE-READ')");
    }
  }

  @ParameterizedTest
  @CsvSource({"5.7.20, true", "5.5.30, false"})
  void onlyTheServersOwnGreetingAllowsPipelines(String claimed, boolean pipelines)
      throws Exception {
    try (Scratch database = Scratch.on(Server.MYSQL_5_7).with(TABLE);
        Forwarder proxy = new Forwarder(Server.MYSQL_5_7.port());
        CountingLine line = new CountingLine(proxy.port())) {
      proxy.greetAs("5.7.20", claimed);
      String url =
          database.url(Account.READER).replace(":" + Server.MYSQL_5_7.port(), ":" + line.port());
      try (Connection connection = DriverManager.getConnection(url)) {
        for (int run = 0; run < 4; run++) {
          line.takeTrips();
          assertThat(Answer.of(connection, "SELECT RANK() OVER (ORDER BY s) FROM t").lines())
              .containsExactly("(1)", "(1)");
        }
        assertThat(line.takeTrips() == 1)
            .as("whether one round trip is enough")
            .isEqualTo(pipelines);
      }
    }
  }

  private static void assertAnswers(Connection connection) throws SQLException {
    Scratch.execute(connection, "SET cte_max_recursion_depth = 5");
    String sql =
        "WITH w AS (SELECT * FROM t) SELECT RANK() OVER (ORDER BY s), COUNT(*) OVER (ORDER BY at"
            + " GROUPS 1 PRECEDING) FROM w";
    assertThat(Answer.of(connection, sql).lines()).containsExactly("(1, 2)", "(1, 2)");
    assertThat(Answer.of(connection, "SELECT RANK() OVER ()").lines()).containsExactly("(1)");
  }

  @Test
  void onlyOnceAndOnlyForAWindow() throws SQLException {
    try (Scratch database = Scratch.on(Server.MYSQL_8_4).with(TABLE)) {
      Connection connection = database.owner();
      assertThat(selectsFor(connection, "SELECT 'with', 1 AS `over`")).isEqualTo(1);
      assertThat(selectsFor(connection, "SELECT RANK() OVER ()")).isEqualTo(2);
      assertThat(selectsFor(connection, "SELECT RANK() OVER ()")).isEqualTo(1);
    }
  }

  @Test
  void theQuestionHidesNoCountOfTheStatementBefore() throws SQLException {
    try (Scratch database = Scratch.on(Server.MYSQL_8_4).with(TABLE)) {
      Scratch.execute(database.owner(), "UPDATE t SET s = 'b'");
      assertThat(Answer.of(database.owner(), "SELECT ROW_COUNT(), RANK() OVER ()").lines())
          .containsExactly("(2, 1)");
    }
  }

  private static long selectsFor(Connection connection, String sql) throws SQLException {
    long before = selects(connection);
    Scratch.execute(connection, sql);
    return selects(connection) - before;
  }

  private static long selects(Connection connection) throws SQLException {
    String row = Answer.of(connection, "SHOW SESSION STATUS LIKE 'Com_select'").lines().get(0);
    return Long.parseLong(row.replaceAll("\\D", ""));
  }
}
