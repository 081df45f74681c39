package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** RAND(n) gives one sequence for a statement, over more rows than go back in one batch. */
@Timeout(120)
@DriverAndRelay
class SeededRandomTest {
  private static final String NUMBERED = "(SELECT ROW_NUMBER() OVER (ORDER BY id) r FROM t)";

  @RegisterExtension
  static final Comparison mysql =
      Comparison.mysql(
          "CREATE TABLE d (n INT)",
          "INSERT INTO d VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
          """
          CREATE TABLE t (id INT PRIMARY KEY)
          SELECT a.n + 10 * b.n + 100 * c.n + 1000 * e.n id FROM d a, d b, d c, d e WHERE e.n < 6""");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT r FROM " + NUMBERED + " a ORDER BY RAND(7) LIMIT 9",
        "SELECT r FROM " + NUMBERED + " a ORDER BY RAND(r) LIMIT 9",
        "SELECT r FROM " + NUMBERED + " a WHERE RAND(CRC32('seed')) < 0.002",
        "SELECT r FROM " + NUMBERED + " a WHERE (SELECT RAND(4) + 0 * r) < 0.002",
        NUMBERED + " UNION ALL SELECT 0 ORDER BY RAND(4) LIMIT 9",
        "SELECT CONCAT(RAND(1 / 3), RANK() OVER (ORDER BY n)), RAND(RANK() OVER (ORDER BY n)) FROM d"
      })
  void theSequenceGoesOn(String sql) throws SQLException {
    mysql.assertSameRows(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WITH RECURSIVE x (n, v) AS (SELECT 1, 0e0 UNION ALL SELECT n + 1, RAND(2) FROM x WHERE n < 5) SELECT v FROM x",
        "SELECT (SELECT MAX(RAND(1)) OVER () FROM t WHERE id = n) FROM d"
      })
  void oneThatWouldStartAgainIsRefused(String sql) {
    assertThatThrownBy(() -> Answer.of(mysql.old().reader(), sql))
        .hasMessageContaining("the same random numbers");
  }
}
