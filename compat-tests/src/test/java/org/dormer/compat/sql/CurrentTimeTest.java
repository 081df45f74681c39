package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.compat.Scratch.execute;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement has one current time, though the backend is sent several for it. */
@Timeout(120)
@DriverAndRelay
class CurrentTimeTest {
  private static final String[] TABLES = {
    "CREATE TABLE t (id INT)",
    "INSERT INTO t VALUES (1), (2), (3)",
    "CREATE VIEW stamped AS SELECT id, NOW(6) at FROM t",
    "CREATE TABLE log (n INT, given DATETIME(6), filled DATETIME(6) DEFAULT NOW(6))"
  };
  private static final String RANKED =
      "(SELECT id, NOW(6) at, RANK() OVER (ORDER BY id) r FROM t) ranked";
  private static final String SAME_TIME = "SELECT at = NOW(6) FROM " + RANKED;

  @RegisterExtension static final Comparison mysql = Comparison.mysql(TABLES);
  @RegisterExtension static final Scratch mariadb = Scratch.on(Server.MARIADB).with(TABLES);

  @RegisterExtension
  static final Comparison sqlite =
      Comparison.sqlite(
          """
          CREATE TABLE t AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n LIMIT 5000)
          SELECT id FROM n""",
          "CREATE VIEW stamps (id, at) AS SELECT id, julianday('now') FROM t",
          "CREATE VIEW stamped AS SELECT * FROM stamps -- A view of a view",
          "CREATE TABLE log (given, \"current_date\")");

  @ParameterizedTest
  @ValueSource(
      strings = {
        SAME_TIME,
        "SELECT id FROM " + RANKED + " WHERE at = CURRENT_TIMESTAMP(6) AND r > 1",
        "SELECT x FROM (SELECT at = NOW(6) x, r FROM " + RANKED + " LIMIT 9) d ORDER BY r",
        "SELECT COUNT(*) FROM " + RANKED + " GROUP BY at HAVING at = NOW(6)",
        "SELECT TIMESTAMPDIFF(MICROSECOND, LAG(at) OVER (ORDER BY id), NOW(6)) FROM stamped",
        "SELECT COUNT(*) FROM stamped JOIN (SELECT at, RANK() OVER () r FROM stamped) d USING (at)",
        "SELECT COUNT(DISTINCT at) FROM (SELECT MAX(NOW(6)) OVER () at FROM t UNION SELECT NOW(6)) d",
        """
        WITH RECURSIVE r (n, at) AS (SELECT 1, NOW(6) UNION ALL SELECT n + 1, NOW(6) FROM r WHERE n < 4)
        SELECT COUNT(DISTINCT at) FROM r"""
      })
  void mysqlReadsItsClockOnce(String sql) throws SQLException {
    mysql.assertSameRows(sql);
    assertRunning(mysql.old().reader());
  }

  /** The rows are too large for one statement. */
  @Test
  void allRowsOfAWriteHaveOneDefault() throws SQLException {
    Connection connection = mariadb.connect(Account.OWNER, "dormer.mode=always");
    execute(
        connection,
        """
        INSERT INTO log (n, given)
        SELECT LENGTH(pad), at FROM (
          SELECT LAG(REPEAT('x', 3000), 0) OVER (ORDER BY seq) pad, NOW(6) at FROM seq_1_to_6000) d""");
    assertThat(
            lines(
                connection,
                "SELECT COUNT(*), COUNT(DISTINCT filled), SUM(given = filled) FROM log"))
        .containsExactly("(6000, 1, 6000)");
    assertRunning(connection);
  }

  @Test
  void theCallersOwnTimeStays() throws SQLException {
    for (Connection connection :
        List.of(
            mysql.old().connect(Account.READER),
            mariadb.connect(Account.READER, "dormer.mode=always"))) {
      assertThat(lines(connection, SAME_TIME)).containsOnly("(1)");
      assertRunning(connection);
      execute(connection, "SET timestamp = UNIX_TIMESTAMP(NOW(6))");
      List<String> set = lines(connection, "SELECT NOW(6)");
      assertThat(lines(connection, "SELECT DISTINCT at FROM " + RANKED + " WHERE at = NOW(6)"))
          .isEqualTo(set);
      assertThat(lines(connection, "SELECT NOW(6)")).isEqualTo(set);
    }
  }

  @Test
  void aStatementMaySetTheTime() throws SQLException {
    Connection connection = mysql.old().connect(Account.READER);
    execute(connection, "SET @@session.timestamp = (SELECT 1000 * MAX(r) FROM " + RANKED + ")");
    assertThat(lines(connection, "SELECT UNIX_TIMESTAMP()")).containsExactly("(3000)");
  }

  @Test
  void theClockRunsOnAfterAFailure() throws SQLException {
    Connection connection = mysql.old().owner();
    assertThatThrownBy(
            () -> execute(connection, "INSERT INTO log (n) SELECT r << 40 FROM " + RANKED))
        .hasMessageContaining("Out of range");
    assertRunning(connection);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "strftime('%f', 'now', RANK() OVER (ORDER BY id) || ' minutes')",
        "substr(strftime('%f', 'NOW') || RANK() OVER (ORDER BY id), 1, 6)",
        "julianday(COALESCE(NULLIF(RANK() OVER (ORDER BY id), id), 'now'))",
        "printf('%.8f', julianday(), RANK() OVER (ORDER BY id))"
      })
  void soDoesSqlite(String time) throws SQLException {
    sqlite.assertSameRows(
        "SELECT COUNT(DISTINCT x), COUNT(x) FROM (SELECT " + time + " AS x FROM t)");
  }

  /** Current SQLite would read its clock anew for each row that it returns. */
  @ParameterizedTest
  @ValueSource(strings = {"stamped", "main.stamps", "(SELECT id, julianday('now') FROM t)"})
  void soDoItsViewsAndUnnamedResults(String table) throws SQLException {
    String sql =
        """
        WITH q (id, at) AS (SELECT * FROM %s)
        SELECT COUNT(DISTINCT at) FROM (SELECT MAX(at) OVER (ORDER BY -id) at FROM q UNION ALL SELECT at FROM q)""";
    assertThat(lines(sqlite.old().reader(), sql.formatted(table))).containsExactly("(1)");
  }

  @Test
  void sqlitesTimeIsThePresent() throws SQLException {
    sqlite.assertSameRows(
        """
        SELECT DISTINCT at = julianday('now'), abs(at - julianday(?)) < 0.01, day = CURRENT_DATE
        FROM (SELECT MAX(julianday('now')) OVER () at, date() day FROM t)""",
        "now");
  }

  @Test
  void namesAndLabelsStayOnSqlite() throws SQLException {
    sqlite.assertSameRows(
        "SELECT *, RANK() OVER () FROM (SELECT date('now') > '2', 'now', 1 AS current_date)");
    Connection connection = sqlite.old().owner();
    execute(
        connection,
        """
        INSERT INTO log (given, current_date)
        SELECT at, julianday('now') FROM (SELECT MAX(julianday('now')) OVER () at FROM t)""");
    assertThat(lines(connection, "SELECT COUNT(*) FROM log WHERE given = log.current_date"))
        .containsExactly("(5000)");
  }

  private static void assertRunning(Connection connection) throws SQLException {
    assertThat(lines(connection, "SELECT NOW(6)")).isNotEqualTo(lines(connection, "SELECT NOW(6)"));
  }

  private static List<String> lines(Connection connection, String sql) throws SQLException {
    return Answer.of(connection, sql).lines();
  }
}
