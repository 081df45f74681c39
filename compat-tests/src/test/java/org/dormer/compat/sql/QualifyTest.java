package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.compat.Answer;
import org.dormer.compat.Backends;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** QUALIFY gives the rows of the same filter in an outer query, on every backend. */
@DriverAndRelay
class QualifyTest {
  @RegisterExtension
  static final Backends backends =
      Backends.with(
          "CREATE TABLE t (id INT, p INT, v INT)",
          "INSERT INTO t VALUES (1, 1, 5), (2, 1, NULL), (3, 1, 7), (4, 2, 7), (5, 2, 2), (6, 3, 1)",
          "CREATE TABLE kept (id INT)");

  static List<Scratch> backends() {
    return backends.all();
  }

  @ParameterizedTest
  @MethodSource("backends")
  void filtersAfterTheWindows(Scratch backend) throws SQLException {
    assertRows(backend, "SELECT id FROM t QUALIFY COUNT(*) OVER () = 6 AND id > 4", "(5)", "(6)");
    assertRows(backend, "SELECT id FROM t WHERE id > 4 QUALIFY COUNT(*) OVER () = 6");
    assertRows(backend, "SELECT id FROM t QUALIFY (LAG(v) OVER (ORDER BY id) = 7)", "(4)", "(5)");
    assertRows(backend, "SELECT id FROM t QUALIFY NOT SUM(v) OVER (PARTITION BY p) > 1", "(6)");
    assertRows(
        backend, "SELECT id FROM t QUALIFY LOWER(MAX(v) OVER (PARTITION BY p)) = '1'", "(6)");
    assertRows(backend, "SELECT 2, RANK() OVER () r QUALIFY r = 1", "(2, 1)");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void readsGroupedExpressions(Scratch backend) throws SQLException {
    String groups =
        "SELECT ABS(p - 2) d, RANK() OVER (ORDER BY COUNT(*)) r FROM t GROUP BY ABS(p - 2) QUALIFY ";
    assertRows(backend, groups + "d > 0", "(1, 2)");
    assertRows(backend, groups + "r = 9 OR abs(p-2) + 1 = 1", "(0, 1)");
    if (!Backends.isSqlite(backend)) {
      String totals = "SELECT p + 1 n, COUNT(*) FROM t GROUP BY p + 1 WITH ROLLUP QUALIFY ";
      assertRows(backend, totals + "COUNT(p + 1) OVER () = 3 AND n IS NULL", "(NULL, 6)");
    }
  }

  @ParameterizedTest
  @MethodSource("backends")
  void readsAliasesAfterColumns(Scratch backend) throws SQLException {
    assertRows(
        backend, "SELECT id, RANK() OVER (ORDER BY id DESC) r FROM t QUALIFY r = 1", "(6, 1)");
    assertRows(backend, "SELECT RANK() OVER (ORDER BY id DESC) id FROM t QUALIFY id = 1", "(6)");
    assertRows(
        backend,
        "SELECT id, p % 2 odd FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY odd ORDER BY id) = 1",
        "(1, 1)",
        "(4, 0)");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void doesNotDrawARandomResultAgain(Scratch backend) throws SQLException {
    String coin = Backends.isSqlite(backend) ? "random() > 0" : "RAND() > 0.5";
    assertRows(
        backend,
        "SELECT DISTINCT "
            + coin
            + " heads FROM t, t u, t w QUALIFY heads = 1 AND RANK() OVER () = 1",
        "(1)");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void standsAmongTheOtherClauses(Scratch backend) throws SQLException {
    String grouped = "SELECT p FROM t GROUP BY p HAVING p < 3 ";
    String window = " WINDOW w AS (ORDER BY SUM(v)) ";
    assertRows(backend, grouped + "QUALIFY RANK() OVER w = 1 AND COUNT(*) = 2" + window, "(2)");
    assertRows(backend, grouped + window + "QUALIFY RANK() OVER w = 2", "(1)");
    assertRows(
        backend,
        "SELECT DISTINCT p FROM t QUALIFY COUNT(*) OVER (PARTITION BY p) > 1 ORDER BY p DESC LIMIT 1 OFFSET 1",
        "(1)");
    assertRows(
        backend,
        "SELECT id FROM t QUALIFY RANK() OVER (ORDER BY id) = 1 UNION SELECT id FROM t QUALIFY v = MIN(v) OVER ()",
        "(1)",
        "(6)");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void worksInSubqueries(Scratch backend) throws SQLException {
    assertRows(
        backend,
        "SELECT id FROM t WHERE id = (SELECT u.id FROM t u WHERE u.p = t.p QUALIFY RANK() OVER (ORDER BY u.id) = 2)",
        "(2)",
        "(5)");
    assertRows(
        backend,
        "SELECT id FROM t WHERE EXISTS (SELECT 1 FROM t u QUALIFY COUNT(*) OVER () = t.id)",
        "(6)");
    assertRows(
        backend,
        """
        WITH best AS (SELECT id, v FROM t QUALIFY v = MAX(v) OVER (PARTITION BY p))
        SELECT id FROM best QUALIFY RANK() OVER (ORDER BY v DESC) = 1 AND id IN (SELECT p FROM t)""",
        "(3)");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void worksInWrites(Scratch backend) throws SQLException {
    try (Statement statement = backend.owner().createStatement()) {
      statement.execute(
          "INSERT INTO kept SELECT id FROM t QUALIFY RANK() OVER (PARTITION BY p ORDER BY id) = 1");
      statement.execute(
          "DELETE FROM kept WHERE id IN (SELECT id FROM kept QUALIFY id = MAX(id) OVER ())");
    }
    assertRows(backend, "SELECT id FROM kept", "(1)", "(4)");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void keepsOnlyTheFirstRowsForALimitOnARank(Scratch backend) throws SQLException {
    String query =
        "SELECT id, RANK() OVER (PARTITION BY p ORDER BY id DESC) r FROM t QUALIFY r <= ? AND v > 1";
    assertThat(Answer.ofPrepared(backend.reader(), query, 1).lines())
        .containsExactlyInAnyOrder("(3, 1)", "(5, 1)");
    assertThat(Answer.of(backend.reader(), "EXPLAIN " + query.replace("?", "1")).lines())
        .anyMatch(line -> line.contains("keeping: RANK <= 1"));
  }

  @Test
  void isStillANameOnOldEngines() throws SQLException {
    Scratch old = backends.all().get(0);
    assertRows(
        old, "SELECT RANK() OVER (ORDER BY id) qualify FROM t QUALIFY qualify - 1 = 0", "(1)");
    assertRows(
        old,
        """
        SELECT qualify.qualify qualify FROM (SELECT id qualify FROM t qualify) qualify
        WHERE qualify - 1 > 0 QUALIFY RANK() OVER (ORDER BY qualify) = 1""",
        "(2)");
    assertRows(
        old,
        "SELECT id, RANK() OVER (ORDER BY id) qualify FROM t qualify QUALIFY qualify = 2",
        "(2, 2)");
  }

  private static void assertRows(Scratch backend, String query, String... rows)
      throws SQLException {
    assertThat(Answer.of(backend.reader(), query).lines())
        .as(query)
        .containsExactlyInAnyOrder(rows);
  }
}
