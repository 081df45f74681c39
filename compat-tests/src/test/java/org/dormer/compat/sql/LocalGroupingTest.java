package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** GROUP_CONCAT and ROLLUP over a window's rows, none of which go back to the backend. */
class LocalGroupingTest {
  private static final String ROWS =
      """
      INSERT INTO sale VALUES (1, 1, 'paid', 'Éa', 10.00, '2024-01-31', 0.5), (2, 1, 'open', 'b', 20.50, '2024-02-01', 1.1),
        (3, 2, 'void', NULL, 5.25, '2024-02-29', 2), (4, 3, 'open', '', 7.00, NULL, 0.5),
        (5, 3, 'paid', 'ééé', NULL, '2023-02-01', 4), (6, NULL, 'paid', 'b', 1.00, '2024-02-01', 1.1),
        (7, 1, NULL, 'c', 10.00, '2024-01-01', NULL)
      """;

  private static final String WITH =
      "WITH q AS (SELECT *, ROW_NUMBER() OVER (ORDER BY id DESC) n FROM sale) ";

  @RegisterExtension
  static final Comparison mysql =
      Comparison.mysql(
          "CREATE TABLE sale (id INT, shop INT, state ENUM('void', 'open', 'paid'), note VARCHAR(9),"
              + " price DECIMAL(6, 2), day DATE, weight FLOAT)",
          ROWS);

  @RegisterExtension
  static final Comparison sqlite =
      Comparison.sqlite("CREATE TABLE sale (id, shop, state, note, price, day, weight)", ROWS);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT shop, GROUP_CONCAT(state), GROUP_CONCAT(n, ':', day SEPARATOR '; ') FROM q GROUP BY shop",
        "SELECT GROUP_CONCAT(note ORDER BY shop DESC), GROUP_CONCAT(price ORDER BY state, n) FROM q",
        "SELECT GROUP_CONCAT(DISTINCT state), GROUP_CONCAT(DISTINCT shop ORDER BY shop DESC) FROM q",
        "SELECT shop, COUNT(DISTINCT price), GROUP_CONCAT(id) g FROM q GROUP BY shop HAVING g <> '3' ORDER BY g",
        "SELECT GROUP_CONCAT(id), COUNT(*) FROM q WHERE n > 9",
        "SELECT state, SUM(price), AVG(n), MIN(note) FROM q GROUP BY state WITH ROLLUP",
        "SELECT shop, state, COUNT(*), COUNT(DISTINCT price), SUM(shop) FROM q GROUP BY 1, 2 WITH ROLLUP",
        "SELECT DATE_FORMAT(day, '%Y-%m') m, note, MAX(n) FROM q GROUP BY m, note WITH ROLLUP",
        "SELECT IFNULL(note, 'all'), shop + 1, COUNT(*) FROM q GROUP BY note, shop WITH ROLLUP",
        "SELECT shop, SUM(n) s FROM q GROUP BY shop WITH ROLLUP HAVING shop IS NULL OR s > 7 ORDER BY s DESC",
        "SELECT shop, RANK() OVER (ORDER BY SUM(n)) FROM q GROUP BY shop WITH ROLLUP ORDER BY 2, 1",
        "SELECT shop, COUNT(*) FROM q WHERE n > 9 GROUP BY shop WITH ROLLUP"
      })
  void onMysql(String query) throws SQLException {
    assertLocal(mysql, WITH + query);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT shop, group_concat(note), group_concat(price, state) FROM q GROUP BY shop",
        "SELECT group_concat(DISTINCT state), count(DISTINCT price), group_concat(n, '') FROM q",
        "SELECT group_concat(id) FROM q WHERE n > 9"
      })
  void onSqlite(String query) throws SQLException {
    assertLocal(sqlite, WITH + query);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5, 6, 7, 1024})
  void theSessionLimitsTheLength(int bytes) throws SQLException {
    String query = WITH + "SELECT GROUP_CONCAT(note) FROM q";
    mysql.configureSessions("SET group_concat_max_len = " + bytes);
    try (Statement statement = mysql.old().reader().createStatement()) {
      assertLocal(mysql, query);
      statement.executeQuery(query);
      assertThat(Optional.ofNullable(statement.getWarnings()).map(SQLException::getErrorCode))
          .isEqualTo(bytes < 1024 ? Optional.of(1260) : Optional.empty());
    } finally {
      mysql.configureSessions("SET group_concat_max_len = DEFAULT");
    }
  }

  @Test
  void aFloatIsComparedWithoutATemporaryTable() throws SQLException {
    mysql.assertSameRows(
        "SELECT id FROM sale WHERE weight IN (SELECT MAX(weight) OVER (PARTITION BY shop) FROM sale)");
  }

  private static void assertLocal(Comparison engines, String query) throws SQLException {
    engines.assertSameRowsInOrder(query);
    assertThat(Answer.of(engines.old().reader(), "EXPLAIN " + query).lines().toString())
        .doesNotContain("Store", "Remote");
  }
}
