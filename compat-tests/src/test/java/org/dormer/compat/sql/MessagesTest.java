package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An error names its cause and its position, and leaves the connection and its transaction usable.
 */
@DriverAndRelay
class MessagesTest {
  private static final String TABLE = "CREATE TABLE t (id INT, status VARCHAR(9))";

  @RegisterExtension static final Scratch sqlite = Scratch.on(Sqlite.OLD).with(TABLE);
  @RegisterExtension static final Scratch mysql = Scratch.on(Server.MYSQL_5_7).with(TABLE);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT RANK() OVER (ORDER id) FROM t                | expected BY but found `id` (line 1, column 27)
          SELECT RANK() OVER (ORDER BY id FROM t              | The bracket ( has no partner (line 1, column 20)
          SELECT RANK() OVER w FROM t                         | No window is named `w` (line 1, column 20)
          SELECT id FROM t WHERE RANK() OVER () = 1           | not allowed in WHERE (line 1, column 24)
          SELECT LAG() OVER () FROM t                         | LAG takes 1 to 3 arguments, not 0 (line 1, column 8)
          SELECT FROBNICATE(id) OVER () FROM t                | no window function FROBNICATE (line 1, column 8)
          SELECT SUM(id) IGNORE NULLS OVER () FROM t          | SUM does not take IGNORE NULLS (line 1, column 16)
          SELECT id FROM t QUALIFY id = 1 WINDOW w AS ()      | QUALIFY needs a window function in its condition or in the select list (line 1, column 26)
          SELECT RANK() OVER () FROM t; DELETE FROM t         | several statements at once
          SELECT LAG(DISTINCT id) OVER () FROM t              | LAG does not take DISTINCT (line 1, column 12)
          SELECT LAG(id) FROM LAST OVER () FROM t             | LAG does not take FROM LAST (line 1, column 16)
          SELECT LAG(1 IGNORE NULLS) RESPECT NULLS OVER ()    | RESPECT NULLS cannot follow IGNORE NULLS in one call (line 1, column 28)
          SELECT PERCENTILE_CONT(0.5) OVER () FROM t          | needs exactly one expression for its values (line 1, column 8)
          SELECT PERCENTILE_CONT(1, 2) OVER ()                | needs a number from 0 to 1, which `2` is not (line 1, column 27)
          SELECT MEDIAN(x) OVER () FROM (SELECT 'a' x) t      | (line 1, column 15)
          SELECT LISTAGG(1 ON OVERFLOW TRUNCATE) OVER ()      | does not support ON OVERFLOW TRUNCATE (line 1, column 18)
          SELECT GROUP_CONCAT(1 ORDER BY 2) OVER ()           | GROUP_CONCAT has no argument 2 (line 1, column 32)
          SELECT LISTAGG(1 ORDER BY RANK() OVER ()) OVER ()   | not allowed in another window function (line 1, column 27)
          SELECT SUM(1) OVER (ROWS n PRECEDING) FROM (SELECT -1 n) t | `n` must be a whole number, 0 or more, in every row (line 1, column 26)
          SELECT SUM(1) OVER (ROWS n PRECEDING) FROM (SELECT 0.5 n) t | `n` must be a whole number
          SELECT SUM(1) OVER (ORDER BY n RANGE n / 0 PRECEDING) FROM (SELECT 1 n) t | `n / 0` must be a number, 0 or more, in every row (line 1, column 38)
          SELECT NTH_VALUE(1, n) OVER () FROM (SELECT 0 n) t  | `n` must be a whole number, 1 or more, in every row (line 1, column 21)
          SELECT 'é😀', RANK() OVER () FROM t ORDER BY 3      | the results are 1 to 2 (line 1, column 45)
          """)
  void namesTheCause(String sql, String message) throws SQLException {
    for (Scratch backend : List.of(sqlite, mysql)) {
      assertThatThrownBy(() -> Answer.of(backend.reader(), sql))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining(message);
    }
  }

  @Test
  void countsLinesAsPeopleSaveThem() {
    String sql =
        "\uFEFF-- report\r\nSELECT COUNT(*)\r\n  OVER (ORDER BY status RANGE 1 PRECEDING) FROM t;\r\n";
    assertThatThrownBy(() -> Answer.of(mysql.reader(), sql))
        .hasMessage(
            "A RANGE offset needs a numeric or date ORDER BY, but `status` is VARCHAR (line 3, column 18). Use ROWS or GROUPS.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"LISTAGG(DISTINCT s ORDER BY n)", "JSON_ARRAYAGG(s)", "JSON_OBJECTAGG(n, s)"})
  void refusesAnAggregateThatOutgrowsItsLimit(String call) {
    String sql =
        """
        WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 17)
        SELECT %s OVER () FROM (SELECT n, n || hex(zeroblob(512 * 1024)) s FROM c)"""
            .formatted(call);
    assertThatThrownBy(() -> Answer.of(sqlite.reader(), sql))
        .hasMessageContaining("16777216 bytes");
  }

  @Test
  void refusesDeepNestingQuickly() {
    String parentheses = "SELECT " + "(".repeat(100_000) + "RANK() OVER ()" + ")".repeat(100_000);
    String sum = "SELECT RANK() OVER ()" + " + 1".repeat(100_000);
    String subqueries =
        "SELECT * FROM (".repeat(5_000) + "SELECT RANK() OVER ()" + ") t".repeat(5_000);
    for (String sql : List.of(parentheses, sum, subqueries)) {
      assertThatThrownBy(() -> Answer.of(sqlite.reader(), sql))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("more than");
    }
  }

  @Test
  void anErrorLeavesTheTransactionOpen() throws SQLException {
    for (Scratch backend : List.of(sqlite, mysql)) {
      try (Connection connection = backend.connect(Account.OWNER);
          Statement statement = connection.createStatement()) {
        connection.setAutoCommit(false);
        statement.execute("INSERT INTO t VALUES (1, 'a')");
        for (String bad :
            List.of(
                "SELECT RANK() OVER (",
                "SELECT SUM(nothing) OVER () FROM t",
                "SELECT NTILE(0) OVER () FROM t")) {
          assertThatThrownBy(() -> Answer.of(connection, bad)).isInstanceOf(SQLException.class);
        }
        assertThat(Answer.of(connection, "SELECT COUNT(*) OVER () FROM t").lines())
            .containsExactly("(1)");
        connection.rollback();
        assertThat(Answer.of(connection, "SELECT COUNT(*) OVER () FROM t").lines()).isEmpty();
      }
    }
  }
}
