package org.dormer.compat.reuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Connector;
import org.dormer.compat.Route;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.dormer.driver.Options;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** A plan that has run a few times is checked in the round trip of its first read. */
@ParameterizedClass
@CsvSource({
  "MYSQL_5_5, MARIADB, DRIVER",
  "MYSQL_5_7, MYSQL, DRIVER",
  "MYSQL_5_7, MYSQL, RELAY",
  "MYSQL_8_4, MYSQL, DRIVER",
  "MARIADB, MARIADB, DRIVER",
  "MARIADB, MARIADB, RELAY"
})
@Timeout(60)
class PipeliningTest {
  private static final String RANKS = "SELECT RANK() OVER (ORDER BY name) FROM t ORDER BY id";
  private static final String JOIN =
      "SELECT r.n FROM u JOIN (SELECT id, RANK() OVER (ORDER BY id) n FROM t) r ON r.id = u.id";
  private static final String DELETE =
      "DELETE FROM t WHERE id IN (SELECT id FROM (SELECT id, RANK() OVER (ORDER BY id) n FROM t) r WHERE n > 3)";

  @Parameter(0)
  Server server;

  @Parameter(1)
  Connector connector;

  @Parameter(2)
  Route route;

  private Scratch database;
  private CountingLine line;
  private TestRelay relay;
  private Connection dormer;

  @BeforeEach
  void connect() throws Exception {
    database =
        Scratch.on(server, connector)
            .with(
                "CREATE TABLE t (id INT, name VARCHAR(9)) ENGINE = InnoDB",
                "INSERT INTO t VALUES (1, '10'), (2, '9'), (3, '9')",
                "CREATE TABLE u (id INT) ENGINE = InnoDB",
                "INSERT INTO u VALUES (2)");
    server.require();
    line = new CountingLine(server.port());
    dormer = open(true);
  }

  private Connection open(boolean pipelining) throws Exception {
    String url =
        database.url(Account.OWNER) + "&dormer.mode=always&dormer.pipelining=" + pipelining;
    if (route == Route.DRIVER) {
      return DriverManager.getConnection(
          url.replace(":" + server.port() + "/", ":" + line.port() + "/"));
    }
    relay = new TestRelay().with(Options.parse(url, new Properties(), new Properties()).settings());
    return database.connectThrough(relay.start(line.port()), Account.OWNER);
  }

  private void disconnect() throws SQLException {
    dormer.close();
    if (relay != null) {
      relay.close();
    }
  }

  @AfterEach
  void dropDatabase() throws Exception {
    if (dormer != null) { // Else the server is not running.
      disconnect();
      line.close();
    }
    database.close();
  }

  private List<String> run(String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = dormer.createStatement()) {
      if (sql.startsWith("DELETE")) {
        statement.executeUpdate(sql);
        return values;
      }
      for (ResultSet rows = statement.executeQuery(sql); rows.next(); ) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }

  /** Runs a statement until its plan is known, and gives the round trips of the last time. */
  private int warm(String sql) throws SQLException {
    for (int i = 0; i < 3; i++) {
      line.takeTrips();
      run(sql);
    }
    return line.takeTrips();
  }

  @Test
  void takesFewRoundTrips() throws SQLException {
    assertThat(warm("SELECT SUM(id) OVER (ORDER BY id) FROM t WHERE id > 1")).isEqualTo(1);
    run(JOIN);
    line.takeTrips();
    run(JOIN);
    assertThat(line.takeTrips()).as("the second run").isEqualTo(6);
    assertThat(warm(JOIN)).isEqualTo(4);
    assertThat(run(JOIN)).containsExactly("2");
    // The vendor's own statement runs a write that does nothing, and Connector/J asks before each
    // real one whether the session is read-only.
    int vendors = route == Route.RELAY ? 0 : connector == Connector.MYSQL ? 2 : 1;
    assertThat(warm(DELETE)).isEqualTo(5 + vendors);
    assertThat(run("SELECT @@autocommit + 0")).containsExactly("1");
    dormer.setAutoCommit(false);
    assertThat(warm(DELETE)).isEqualTo(4 + vendors);
  }

  @Test
  void canBeTurnedOff() throws Exception {
    disconnect();
    dormer = open(false);
    assertThat(warm(RANKS)).isGreaterThanOrEqualTo(3);
    assertThat(run(RANKS)).containsExactly("1", "2", "2");
  }

  @Test
  void aStalePlanGivesNoAnswer() throws SQLException {
    warm(RANKS);
    database.execute("ALTER TABLE t MODIFY name INT");
    assertThat(run(RANKS)).containsExactly("3", "1", "1");

    warm(RANKS);
    Scratch.execute(dormer, "SET sql_select_limit = 1");
    assertThat(run(RANKS)).containsExactly("3");
    Scratch.execute(dormer, "SET sql_select_limit = DEFAULT");

    warm(RANKS);
    Scratch.execute(dormer, "CREATE TEMPORARY TABLE t SELECT 1 id, 'b' name UNION SELECT 2, 'a'");
    assertThat(run(RANKS)).containsExactly("2", "1");

    warm(RANKS);
    Scratch.execute(dormer, "ALTER TABLE t DROP name");
    assertThatThrownBy(() -> run(RANKS)).hasFieldOrPropertyWithValue("errorCode", 1054);
  }

  @Test
  void followsTheCharacterSetOfResults() throws SQLException {
    assumeTrue(route == Route.RELAY && connector == Connector.MYSQL);
    String sql = "SELECT MAX(name) OVER () FROM t LIMIT 1";
    database.execute("UPDATE t SET name = _latin1 x'e9'");
    warm(sql);
    Scratch.execute(dormer, "SET character_set_results = latin1");
    assertThat(run(sql)).containsExactly("\u00e9");
    assertThat(run("SELECT @@character_set_results")).containsExactly("latin1");
  }

  @Test
  void aStalePlanCallsNoFunction() throws SQLException {
    database.execute(
        "CREATE FUNCTION counted() RETURNS INT NO SQL RETURN @calls := @calls + 1",
        "CREATE VIEW v AS SELECT id, counted() c FROM u");
    for (String source : List.of("SUM(counted()) OVER () FROM u", "SUM(c) OVER () FROM v")) {
      warm("SELECT " + source);
      Scratch.execute(
          dormer, "SET @calls = 0, div_precision_increment = @@div_precision_increment + 1");
      assertThat(run("SELECT " + source)).containsExactly("1");
    }
  }

  @Test
  void leavesTheCallersTransactionOpen() throws SQLException {
    warm(JOIN);
    Scratch.execute(dormer, "BEGIN");
    Scratch.execute(dormer, "INSERT INTO u VALUES (1)");
    assertThat(run(JOIN)).containsExactlyInAnyOrder("1", "2");
    Scratch.execute(dormer, "ROLLBACK");
    assertThat(run(JOIN)).containsExactly("2");
  }

  /** Each request of the pipeline would wait for the lock in turn. */
  @Test
  void oneKillEndsAWaitForALock() throws Exception {
    warm(RANKS);
    String id = run("SELECT CONNECTION_ID()").get(0);
    Connection killer =
        route == Route.DRIVER
            ? database.vendor()
            : database.connectThrough(relay.port(), Account.OWNER);
    database.execute("LOCK TABLES t WRITE");
    try {
      FutureTask<List<String>> query = new FutureTask<>(() -> run(RANKS));
      new Thread(query, "waiting query").start();
      String waiting =
          "SELECT 1 FROM information_schema.PROCESSLIST WHERE STATE LIKE 'Waiting%' AND ID = " + id;
      while (Answer.of(database.vendor(), waiting).rows().isEmpty()) {
        Thread.sleep(20);
      }
      Scratch.execute(killer, "KILL QUERY " + id);
      assertThatThrownBy(() -> query.get(20, TimeUnit.SECONDS))
          .cause()
          .hasFieldOrPropertyWithValue("errorCode", 1317);
    } finally {
      database.execute("UNLOCK TABLES");
    }
    assertThat(run(RANKS)).containsExactly("1", "2", "2");
  }
}
