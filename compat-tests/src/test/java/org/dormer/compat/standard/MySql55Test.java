package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Connector;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * MySQL 5.5 against 8.4, in both protocols. It has no WEIGHT_STRING and no fractions of a second,
 * and describes and sends computed dates in ways of its own.
 */
@Timeout(120)
@DriverAndRelay
class MySql55Test {
  private static final String BINARY_PROTOCOL = "useServerPrepStmts=true";

  private static final String[] TABLES = {
    """
    CREATE TABLE t (id INT PRIMARY KEY, ci VARCHAR(5), bin VARCHAR(5) COLLATE utf8mb4_bin,
      swedish CHAR(5) CHARACTER SET latin1, size ENUM('small', 'Large'), seen DATETIME, due DATE, weight DOUBLE)\
    """,
    """
    INSERT INTO t SELECT id, s, s, s, 1 + id % 2, '2024-01-01' + INTERVAL id HOUR,
      IF(id = 3, NULL, '2024-02-25' + INTERVAL id DAY), id / 4 FROM (
      SELECT 1 id, 'a' s UNION ALL SELECT 2, 'A ' UNION ALL SELECT 3, 'a\\t' UNION ALL SELECT 4, '\u00e4'
      UNION ALL SELECT 5, 'z' UNION ALL SELECT 6, NULL UNION ALL SELECT 7, 'B' UNION ALL SELECT 8, 'a') words\
    """
  };

  @RegisterExtension
  static final Comparison engines =
      new Comparison(
          Scratch.on(Server.MYSQL_5_5).with(TABLES), Scratch.on(Server.MYSQL_8_4).with(TABLES));

  private List<Connection> ways = List.of();

  @BeforeEach
  void connect() throws SQLException {
    ways =
        List.of(
            engines.old().connect(Account.OWNER),
            engines.old().connect(Account.OWNER, BINARY_PROTOCOL));
  }

  @AfterEach
  void disconnect() throws SQLException {
    for (Connection way : ways) {
      way.close();
    }
  }

  /** A DOUBLE among the results makes Dormer read them in the binary protocol. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT RANK() OVER (ORDER BY ci), RANK() OVER (ORDER BY bin DESC), DENSE_RANK() OVER"
            + " (ORDER BY swedish) FROM t ORDER BY id",
        "SELECT COUNT(*) OVER (PARTITION BY ci), MIN(size) OVER (), MAX(UPPER(bin)) OVER (ORDER BY"
            + " id) FROM t ORDER BY id",
        "SELECT COUNT(*) FROM (SELECT LAG(ci) OVER (ORDER BY id) s FROM t) x GROUP BY s ORDER BY s",
        "SELECT t.id, n FROM t JOIN (SELECT ci, ROW_NUMBER() OVER (ORDER BY id) n FROM t) x ON x.ci"
            + " = t.ci ORDER BY 1, 2",
        "SELECT n FROM (SELECT RANK() OVER (ORDER BY id) n FROM t) x WHERE n <= (SELECT COUNT(*) / 3"
            + " FROM t) OR n BETWEEN 5 AND (SELECT MAX(id) - 1.5 FROM t) ORDER BY n",
        "WITH c AS (SELECT size, COUNT(*) n FROM t GROUP BY size) SELECT size, n = 3.6 FROM c WHERE n"
            + " > (SELECT AVG(n) - 0.4 FROM c) ORDER BY size",
        "SELECT MAX(n), VARIANCE(n) FROM (SELECT RANK() OVER (ORDER BY id) n FROM t) x WHERE n < 2.4",
        "WITH RECURSIVE r (d) AS (SELECT DATE '2024-01-31' UNION ALL SELECT d + INTERVAL 1 MONTH FROM"
            + " r WHERE d < DATE '2024-03-01') SELECT d, TIME '10:00:00', TIMESTAMP '2024-01-01"
            + " 10:00:00' + INTERVAL DAY(d) HOUR FROM r",
        "SELECT HOUR(LAG(seen) OVER (ORDER BY id)), COUNT(*) OVER (ORDER BY seen RANGE INTERVAL 2"
            + " HOUR PRECEDING) FROM t ORDER BY id",
        "SELECT IFNULL(due, DATE(seen)), id, weight, SUM(id) OVER (ORDER BY GREATEST(due, due), id)"
            + " FROM t ORDER BY id",
        "SELECT LEAD(due, 1, due) OVER w, LAG(IF(id > 2, due, NULL)) OVER w, weight FROM t WINDOW w"
            + " AS (ORDER BY id) ORDER BY id",
        "SELECT CONCAT(LAG(COALESCE(seen, seen)) OVER w), MINUTE(LAG(SEC_TO_TIME(id * 70)) OVER w)"
            + " FROM t WINDOW w AS (ORDER BY id) ORDER BY id",
        "SELECT seen + INTERVAL id * 5 MICROSECOND, ADDTIME(seen, '0:0:0.500000'), ROW_NUMBER()"
            + " OVER (ORDER BY id) FROM t ORDER BY id",
        "WITH RECURSIVE r (at) AS (SELECT CAST('2024-01-01' AS DATETIME) UNION ALL SELECT at +"
            + " INTERVAL 1 HOUR FROM r WHERE at < '2024-01-01 03:00') SELECT at, (SELECT id FROM t"
            + " WHERE seen = at) FROM r ORDER BY at"
      })
  void answersAreThoseOf84(String sql) throws SQLException {
    Answer expected = Answer.of(engines.modern().vendor(), sql);
    for (Connection way : ways) {
      assertThat(Answer.ofPrepared(way, sql).differenceFrom(expected, true)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM t WHERE id IN (SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY ci"
            + " ORDER BY id) n FROM t) x WHERE n > 1)",
        "UPDATE t JOIN (SELECT id, weight, SUM(id) OVER (ORDER BY IFNULL(due, DATE(seen))) n FROM"
            + " t) x USING (id) SET t.weight = n + x.weight",
        "INSERT INTO t (id, due, seen, weight) SELECT id + 10, LEAD(due, 1, due) OVER w,"
            + " LAG(IFNULL(seen, seen)) OVER w, weight FROM t WINDOW w AS (ORDER BY id)"
      })
  void writesAreThoseOf84(String sql) throws SQLException {
    Answer expected = tableAfter(engines.modern().vendor(), sql);
    for (Connection way : ways) {
      assertThat(tableAfter(way, sql).differenceFrom(expected, true)).isEmpty();
    }
  }

  private static Answer tableAfter(Connection connection, String write) throws SQLException {
    Scratch.execute(connection, "BEGIN");
    try {
      Scratch.execute(connection, write);
      return Answer.of(connection, "SELECT * FROM t ORDER BY id");
    } finally {
      Scratch.execute(connection, "ROLLBACK");
    }
  }

  /** Under a small LIMIT, the server would find these rows by the index, and so in its order. */
  @Test
  void aPageIsAPartOfTheWhole() throws SQLException {
    engines
        .old()
        .execute(
            "CREATE TABLE paged (id INT PRIMARY KEY, k INT, day INT, KEY (k))",
            "INSERT INTO paged SELECT a.id * 100 + b.id * 10 + c.id, 9 - c.id, b.id % 2 FROM t a, t"
                + " b, t c");
    String whole = "SELECT id, ROW_NUMBER() OVER (ORDER BY day) FROM paged WHERE k > 2";
    assertThat(Answer.of(ways.get(0), whole + " LIMIT 10").lines())
        .isEqualTo(Answer.of(ways.get(0), whole).lines().subList(0, 10));
  }

  /** MariaDB's driver shows the digits that it is sent. */
  @Test
  void aComputedTimeShowsAFractionOnlyIfItHasOne() throws SQLException {
    try (Scratch old = Scratch.on(Server.MYSQL_5_5, Connector.MARIADB).with(TABLES);
        Statement statement = old.reader().createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT MIN(IFNULL(seen, seen)) OVER (), MIN(seen + INTERVAL 5 MICROSECOND) OVER ()"
                    + " FROM t")) {
      row.next();
      assertThat(List.of(row.getString(1), row.getString(2)))
          .containsExactly("2024-01-01 01:00:00", "2024-01-01 01:00:00.000005");
    }
  }

  @Test
  void theClockStandsStillForAStatementAndThenGoesOn() throws SQLException {
    Connection way = ways.get(0);
    String sql =
        "SELECT TIMESTAMPDIFF(SECOND, MAX(early) OVER (), NOW()) FROM (SELECT NOW() early,"
            + " SLEEP(1.1), RANK() OVER () r) x WHERE CONCAT(r, NOW()) <> ''";
    assertThat(Answer.of(way, sql).lines()).containsExactly("(0)");
    Answer stopped =
        Answer.of(way, sql.replace("TIMESTAMPDIFF(SECOND, MAX(early) OVER (), NOW())", "NOW()"));
    assertThat(Answer.of(way, "SELECT NOW()").lines()).isNotEqualTo(stopped.lines());
  }

  @Test
  void whatTheServerWouldCutShortIsRefused() {
    Connection way = ways.get(0);
    assertThatThrownBy(
            () ->
                Answer.of(way, "SELECT RANK() OVER (ORDER BY CONCAT(REPEAT('a', 300), ci)) FROM t"))
        .hasMessageContaining("max_sort_length");
    assertThatThrownBy(
            () -> Answer.of(way, "SELECT HEX(MAX(seen + INTERVAL 5 MICROSECOND) OVER ()) FROM t"))
        .hasMessageContaining("would drop its fraction");
  }
}
