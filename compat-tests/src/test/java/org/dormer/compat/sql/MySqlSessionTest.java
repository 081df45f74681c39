package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Route;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a session's settings and state do to window queries, and what those do to it. */
@DriverAndRelay
class MySqlSessionTest {
  @RegisterExtension static final Comparison mysql = Comparison.mysql(Scripts.read("mysql-tables"));

  @AfterEach
  void restoreSettings() throws SQLException {
    mysql.configureSessions(
        "SET sql_mode = DEFAULT, div_precision_increment = DEFAULT, sql_select_limit = DEFAULT");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 7, 9, 30})
  void followsTheDivisionIncrement(int digits) throws SQLException {
    mysql.configureSessions("SET div_precision_increment = " + digits);
    mysql.assertSameRows(
        "SELECT id, AVG(price) OVER w, AVG(id) OVER w, id / SUM(units) OVER w FROM sale WINDOW w AS (ORDER BY id)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"utf16", "utf16le", "utf32"})
  void readsNumbersInAWideCharacterSet(String name) throws SQLException {
    String sql =
        "SELECT id, SUM(price) OVER (ORDER BY sold, id), RANK() OVER (ORDER BY note) FROM sale";
    List<String> expected = Answer.of(mysql.old().reader(), sql).lines();
    try (Connection connection = mysql.old().connect(Account.READER);
        Statement statement = connection.createStatement()) {
      statement.execute("SET character_set_results = " + name);
      assertThat(Answer.of(connection, sql).lines()).isEqualTo(expected);
      assertThat(Answer.of(connection, sql).lines()).isEqualTo(expected);
      statement.execute("SET character_set_results = binary");
      if (Route.current() == Route.RELAY) {
        assertThat(Answer.of(connection, sql).lines()).isEqualTo(expected);
      } else {
        assertThatThrownBy(() -> Answer.of(connection, sql)).hasMessageContaining("Set it to NULL");
      }
    }
  }

  @Test
  void readsSqlAsTheModeSays() throws SQLException {
    mysql.configureSessions(
        "SET sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES,HIGH_NOT_PRECEDENCE,NO_UNSIGNED_SUBTRACTION'");
    mysql.assertSameRows(
        """
        SELECT "id", '\\' || LAG(CONCAT('\\''', '')) OVER w || LAG("note") OVER w a, NOT id - RANK() OVER w b,
          RANK() OVER w - 9 c FROM "sale" WINDOW w AS (ORDER BY "id")""");
    mysql.assertSameRows("SELECT 'a\\', COUNT(*) OVER () n, '' FROM shop -- '");
  }

  @Test
  void leavesAWindowInAStringAlone() throws SQLException {
    mysql.assertSameRows("SELECT 'a\\', COUNT(*) OVER () n, ' x FROM shop -- '");
  }

  @Test
  void capsOnlyTheResultBySqlSelectLimit() throws SQLException {
    mysql.configureSessions("SET sql_select_limit = 2");
    mysql.assertSameRowsInOrder(
        "SELECT id, HEX(COUNT(*) OVER (ORDER BY note)) FROM sale ORDER BY id");
    mysql.assertSameRowsInOrder("SELECT id, COUNT(*) OVER () FROM sale ORDER BY id LIMIT 3");
  }

  @ParameterizedTest
  @CsvSource({
    "SQL_CALC_FOUND_ROWS, LIMIT 2, 35",
    "SQL_CALC_FOUND_ROWS, LIMIT 0, 35",
    "'', LIMIT 2 OFFSET 10, 12",
    "'', LIMIT 0, 0",
    "'', '', 35"
  })
  void keepsFoundRows(String modifier, String limit, String found) throws SQLException {
    Connection connection = mysql.old().reader();
    Answer.of(
        connection,
        "SELECT "
            + modifier
            + " HEX(RANK() OVER (ORDER BY sale.id)) FROM sale, shop ORDER BY 1 "
            + limit);
    assertThat(Answer.of(connection, "SELECT FOUND_ROWS()").lines())
        .containsExactly("(" + found + ")");
  }

  @ParameterizedTest
  @CsvSource({"FOUND_ROWS()", "row_count ()", "@@warning_count", "@@SESSION.error_count"})
  void refusesWhatItsOwnQueriesWouldChange(String figure) {
    assertThatThrownBy(
            () -> Answer.of(mysql.old().reader(), "SELECT " + figure + ", RANK() OVER ()"))
        .hasMessageContaining("Assign it to a variable first");
  }

  @Test
  void drawsARandomKeyOnce() throws SQLException {
    Answer answer =
        Answer.of(
            mysql.old().reader(),
            "SELECT MD5(RAND()) k, RANK() OVER () FROM sale, shop ORDER BY k");
    assertThat(answer.lines()).hasSize(35).isSorted();
  }

  @Test
  void readsLockedAndTemporaryTables() throws SQLException {
    try (Connection owner = mysql.old().connect(Account.OWNER);
        Statement statement = owner.createStatement()) {
      statement.execute("CREATE TEMPORARY TABLE few AS SELECT * FROM shop WHERE id < 3");
      statement.execute("LOCK TABLES sale READ");
      String query =
          "SELECT sale.id, RANK() OVER (ORDER BY town), CONCAT(LAG(town) OVER (ORDER BY sale.id), '!') FROM sale JOIN few ON few.id = shop";
      assertThat(Answer.of(owner, query + " WHERE sale.id IN (1, 4) ORDER BY 1").lines())
          .containsExactly("(1, 1, NULL)", "(4, 1, 'Graz!')");
    }
  }

  @Test
  void aStrictWriteFailsOnAZeroDivisor() throws SQLException {
    mysql.execute("CREATE TABLE ratios (x DECIMAL(9,4))");
    String ratios = " INTO ratios SELECT LAG(id) OVER (ORDER BY id) / units FROM sale";
    try (Statement statement = mysql.old().owner().createStatement()) {
      assertThatThrownBy(() -> statement.executeUpdate("INSERT" + ratios))
          .isInstanceOfSatisfying(
              SQLException.class, error -> assertThat(error.getErrorCode()).isEqualTo(1365));
      assertThat(statement.executeUpdate("INSERT" + ratios + " WHERE id > 2")).isEqualTo(5);
      assertThat(statement.executeUpdate("INSERT IGNORE" + ratios)).isEqualTo(7);
    }
  }

  /** MySQL 5.7 prepares this, and then cannot find {@code a.n}. */
  @Test
  void survivesAColumnThatTheServerLosesAfterPreparing() throws SQLException {
    String sql =
        """
        WITH pairs AS (SELECT a.id, a.n + b.n AS n FROM (SELECT id, id % 4 AS n FROM shop) b
            JOIN (SELECT id, id % 4 AS n FROM shop) a ON a.id = b.id),
          most AS (SELECT * FROM pairs a ORDER BY a.n DESC, a.id LIMIT ?)
        SELECT * FROM most ORDER BY id""";
    Connection binary = mysql.old().connect(Account.READER, "useServerPrepStmts=true");
    assertThat(Answer.ofPrepared(binary, sql, 2).lines()).containsExactly("(2, 4)", "(3, 6)");
  }

  /** The server itself would sort by the first 1,024 bytes. */
  @ParameterizedTest
  @ValueSource(strings = {"town", "CAST(LOWER(TRIM(town)) AS BINARY)"})
  void comparesKeysBeyondALongCommonPrefix(String end) throws SQLException {
    String sql =
        "SELECT id, RANK() OVER (ORDER BY %1$s), COUNT(*) OVER (PARTITION BY %1$s) FROM shop ORDER BY %1$s DESC, id LIMIT 4";
    assertThat(
            Answer.of(mysql.old().reader(), sql.formatted("CONCAT(REPEAT('p', 2000), " + end + ")"))
                .lines())
        .containsExactly("(5, 5, 1)", "(3, 4, 1)", "(1, 2, 2)", "(2, 2, 2)");
  }

  @Test
  void aNumberFromAParameterJoinsAsText() throws SQLException {
    Connection binary = mysql.old().connect(Account.READER, "useServerPrepStmts=true");
    String sql =
        "SELECT JSON_OBJECTAGG(COALESCE(IF(id = 1, id, ?), 0), id) OVER () FROM shop WHERE id < 3 LIMIT 1";
    assertThat(Answer.ofPrepared(binary, sql, 7L).lines())
        .containsExactly("('{\"1\": 1, \"7\": 2}')");
  }

  @Test
  void neverTurnsAZeroDateIntoNull() throws SQLException {
    mysql.execute(
        "SET sql_mode = ''",
        "CREATE TABLE zero (id INT, d DATE)",
        "INSERT INTO zero VALUES (1, '0000-00-00'), (2, '2020-02-00'), (3, '2020-03-01'), (4, '2020-03-05')",
        "SET sql_mode = DEFAULT");
    String uploaded = "SELECT id, CONCAT(LAG(d) OVER (ORDER BY id)) FROM zero";
    mysql.assertSameRows(uploaded);
    assertThatThrownBy(
            () ->
                Answer.of(
                    mysql.old().reader(),
                    "SELECT COUNT(*) OVER (ORDER BY d RANGE INTERVAL 1 DAY PRECEDING) FROM zero"))
        .hasMessageContaining("0000-00-00, which is not a date");
    mysql.configureSessions("SET sql_mode = ''");
    mysql.assertSameRows(uploaded);
    mysql.assertSameRows(
        "SELECT id, RANK() OVER (ORDER BY d), DATEDIFF(d, LAG(d) OVER (ORDER BY id)) FROM zero");
  }
}
