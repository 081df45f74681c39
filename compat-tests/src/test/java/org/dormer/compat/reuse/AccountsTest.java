package org.dormer.compat.reuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.compat.Scratch.execute;

import com.mysql.cj.jdbc.JdbcConnection;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A plan that one account has made never serves another, nor outlasts a right. One connection runs
 * the same statements as its account and rights change, and must hear what it would from MySQL 8.4.
 */
@Timeout(180)
class AccountsTest {
  private static final String SUFFIX = UUID.randomUUID().toString().substring(0, 8);
  private static final String ANN = "ann_" + SUFFIX;
  private static final String BOB = "bob_" + SUFFIX;

  private static final String[] TABLES = {
    "CREATE TABLE pay (id INT, owner CHAR(3), salary INT)",
    "INSERT INTO pay VALUES (1, 'ann', 10), (2, 'bob', 9), (3, 'bob', 30)",
    "CREATE VIEW mine AS SELECT id, salary FROM pay WHERE owner = LEFT(USER(), 3)",
    "CREATE SQL SECURITY INVOKER VIEW lent AS SELECT id, salary FROM pay",
    "CREATE FUNCTION bonus(x INT) RETURNS INT DETERMINISTIC RETURN 2 * x"
  };

  /** Many name something that no pull needs, and so could forget to ask for the right to it. */
  private static final List<String> QUERIES =
      List.of(
          "SELECT id, RANK() OVER (ORDER BY id) FROM pay",
          "SELECT id, RANK() OVER (ORDER BY salary) FROM pay",
          "SELECT *, COUNT(*) OVER () FROM pay",
          "SELECT n FROM (SELECT salary, RANK() OVER (ORDER BY id) n FROM pay) d",
          "SELECT id FROM (SELECT id, SUM(salary) OVER () s FROM pay) d",
          "SELECT id, SUM(salary) OVER () FROM pay LIMIT 0",
          "SELECT id, SUM(salary) OVER () FROM mine",
          "SELECT id, SUM(salary) OVER () FROM lent",
          "SELECT bonus(RANK() OVER (ORDER BY id)) FROM pay",
          "SELECT n FROM (SELECT RANK() OVER (ORDER BY id) n, bonus(COUNT(*) OVER ()) b FROM pay) d",
          "WITH r AS (SELECT RANK() OVER (ORDER BY id) n FROM pay) SELECT n FROM r WHERE n IN (SELECT salary - 8 FROM pay)",
          "SELECT LEFT(CURRENT_USER(), 3), CONCAT(LEFT(USER(), 3), RANK() OVER ())");

  @RegisterExtension static final Scratch old = Scratch.on(Server.MYSQL_5_7).with(TABLES);
  @RegisterExtension static final Scratch modern = Scratch.on(Server.MYSQL_8_4).with(TABLES);

  private static List<String> expected;

  @BeforeAll
  static void askTheModernEngine() throws SQLException {
    for (Scratch database : List.of(old, modern)) {
      database.execute("CREATE USER %s@localhost, %s@localhost".formatted(ANN, BOB));
    }
    expected =
        story(modern, modern.connectWithoutDormer(Account.OWNER, "allowPublicKeyRetrieval=true"));
    assertThat(expected)
        .contains(
            "as Ann, query 6: [(1, 10)]",
            "as Bob, query 6: [(2, 39), (3, 39)]",
            "as Bob, query 3: denied",
            "after REVOKE, query 1: denied");
  }

  @AfterAll
  static void dropUsers() throws SQLException {
    for (Scratch database : List.of(old, modern)) {
      database.execute("DROP USER IF EXISTS %s@localhost, %s@localhost".formatted(ANN, BOB));
    }
  }

  @Test
  void throughTheDriver() throws SQLException {
    assertThat(story(old, old.connect(Account.OWNER))).containsExactlyElementsOf(expected);
  }

  @Test
  void throughTheDriverWithStatementsKeptOnTheServer() throws SQLException {
    Connection connection =
        old.connect(Account.OWNER, "useServerPrepStmts=true", "cachePrepStmts=true");
    assertThat(story(old, connection)).containsExactlyElementsOf(expected);
  }

  @Test
  void throughTheRelay() throws IOException, SQLException {
    try (TestRelay relay = new TestRelay();
        Connection connection =
            old.connectThrough(
                relay.start(Server.MYSQL_5_7.port()), Account.OWNER, "useServerPrepStmts=true")) {
      assertThat(story(old, connection)).containsExactlyElementsOf(expected);
    }
  }

  private static List<String> story(Scratch database, Connection connection) throws SQLException {
    for (String user : List.of(ANN, BOB)) {
      database.execute(
          "GRANT CREATE TEMPORARY TABLES ON * TO " + user + "@localhost",
          "GRANT SELECT (id) ON pay TO " + user + "@localhost",
          "GRANT SELECT ON mine TO " + user + "@localhost",
          "GRANT SELECT ON lent TO " + user + "@localhost");
    }
    database.execute(
        "GRANT SELECT (owner, salary) ON pay TO " + ANN + "@localhost",
        "GRANT EXECUTE ON FUNCTION bonus TO " + ANN + "@localhost");
    JdbcConnection vendor = connection.unwrap(JdbcConnection.class);
    List<String> heard = new ArrayList<>();

    vendor.changeUser(ANN, "");
    ask("as Ann", connection, heard);
    vendor.changeUser(BOB, "");
    ask("as Bob", connection, heard);

    execute(connection, "CREATE TEMPORARY TABLE pay SELECT 7 id, 'x' salary UNION SELECT 8, 'X'");
    ask("with Bob's own table", connection, heard, 3);
    vendor.resetServerState();
    ask("after a reset", connection, heard, 3);

    vendor.changeUser(ANN, "");
    ask("as Ann again", connection, heard);
    database.execute(
        "REVOKE SELECT (salary) ON pay FROM " + ANN + "@localhost",
        "REVOKE EXECUTE ON FUNCTION bonus FROM " + ANN + "@localhost",
        "REVOKE SELECT ON mine FROM " + ANN + "@localhost");
    ask("after REVOKE", connection, heard);
    return heard;
  }

  private static void ask(String stage, Connection connection, List<String> heard)
      throws SQLException {
    ask(stage, connection, heard, QUERIES.size());
  }

  private static void ask(String stage, Connection connection, List<String> heard, int queries)
      throws SQLException {
    for (int i = 0; i < queries; i++) {
      heard.add(stage + ", query " + i + ": " + outcome(connection, QUERIES.get(i)));
    }
  }

  /** The releases differ in whether they blame the table or the column. */
  private static String outcome(Connection connection, String sql) throws SQLException {
    try {
      return Answer.ofPrepared(connection, sql).lines().stream().sorted().toList().toString();
    } catch (SQLException e) {
      if (!List.of(1142, 1143, 1356, 1370).contains(e.getErrorCode())) {
        throw e;
      }
      return "denied";
    }
  }
}
