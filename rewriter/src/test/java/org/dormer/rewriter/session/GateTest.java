package org.dormer.rewriter.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.rewriter.backend.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
  private static boolean intercepts(String product, String version, Mode mode, String sql)
      throws SQLException {
    Settings settings = new Settings(mode, new MemoryBudget(0), Path.of("unused"), 0, false, true);
    return !(new Session(new Product(product, version), settings).route(sql, null)
        instanceof Route.PassThrough);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT over, window, rank FROM over window",
        "SELECT COUNT(*) over FROM t",
        "SELECT COUNT(*) over, 1",
        "SELECT f(x) over UNION SELECT 1",
        "SELECT * FROM (SELECT 1) over LEFT JOIN t ON 1",
        "SELECT * FROM f(1) over WHERE 1",
        "INSERT INTO over (a) VALUES (1)",
        "CREATE TABLE window (over INT)",
        "CREATE VIEW window AS (SELECT 1)",
        "SELECT 'sum(x) over ()', `f() over ()` /* f() over () */ -- f() over ()",
        "SELECT t.over (1)",
        "SELECT 'never closed, f() over ()",
        ""
      })
  void letsOldSqlThrough(String sql) throws SQLException {
    assertThat(intercepts("MySQL", "5.7.20", Mode.ALWAYS, sql)).isFalse();
    assertThat(intercepts("SQLite", "3.23.1", Mode.ALWAYS, sql)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select rank()over()",
        "\uFEFFSELECT SUM(x)\r\n/* why */ OVER\r\nw",
        "SELECT SUM(x) FILTER (WHERE y) OVER `w`",
        "SELECT LAG(x) IGNORE NULLS OVER ()",
        "SELECT 1 FROM t WINDOW w AS ()",
        "CREATE VIEW v AS SELECT RANK() OVER ()"
      })
  void stopsWindows(String sql) throws SQLException {
    assertThat(intercepts("MySQL", "5.7.20", Mode.AUTO, sql)).isTrue();
    assertThat(intercepts("SQLite", "3.23.1", Mode.AUTO, sql)).isTrue();
    assertThat(intercepts("MySQL", "5.7.20", Mode.NEVER, sql)).isFalse();
  }

  @Test
  void letsAViewThroughWhereTheBackendCanRunIt() throws SQLException {
    assertThat(
            intercepts("MariaDB", "10.11.6", Mode.ALWAYS, "CREATE VIEW v AS SELECT RANK() OVER ()"))
        .isFalse();
    assertThat(
            intercepts(
                "MariaDB", "10.11.6", Mode.ALWAYS, "CREATE TABLE t AS SELECT RANK() OVER ()"))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MySQL   | 8.4.2                  | SUM(x) OVER (ORDER BY d RANGE INTERVAL 1 DAY PRECEDING) | false
          MySQL   | 8.4.2                  | JSON_ARRAYAGG(x) OVER ()                                | false
          MySQL   | 8.4.2                  | SUM(groups) OVER (ORDER BY groups)                      | false
          MySQL   | 8.4.2                  | SUM(x) OVER (ORDER BY y GROUPS 1 PRECEDING)             | true
          MySQL   | 8.4.2                  | RANK() OVER (ORDER BY y NULLS LAST)                     | true
          MySQL   | 8.4.2                  | nulls last, RANK() OVER ()                              | false
          MySQL   | 8.4.2                  | GROUP_CONCAT(x) OVER ()                                 | true
          MySQL   | 5.7.20                 | 1 /*!80000 , RANK() OVER () */                          | false
          MySQL   | 5.7.20                 | 1 /*!50000 , RANK() OVER () */                          | true
          MySQL   | 5.5.5-10.11.6-MariaDB  | LAG(x, 1) OVER ()                                       | false
          MariaDB | 10.11.6-MariaDB        | LAG(x, 1, 0) OVER ()                                    | true
          MariaDB | 10.1.48-MariaDB        | RANK() OVER ()                                          | true
          SQLite  | 3.42.0                 | RANK() OVER ()                                          | true
          SQLite  | 3.43.0                 | RANK() OVER ()                                          | false
          SQLite  | 3.45.3                 | group_concat(x) OVER ()                                 | true
          SQLite  | 3.47.2                 | MIN(x) FILTER (WHERE y) OVER ()                         | true
          SQLite  | 3.50.3                 | group_concat(x) FILTER (WHERE y) OVER ()                | false
          SQLite  | 3.25.0                 | SUM(x) OVER (ORDER BY y RANGE 1 PRECEDING)              | true
          SQLite  | 3.54.1                 | SUM(x) OVER (ORDER BY y GROUPS 1 PRECEDING EXCLUDE TIES)| false
          SQLite  | 3.54.1                 | STDDEV_POP(x) OVER ()                                   | true
          MySQL   | 8.4.2                  | LAG(x, @n) RESPECT NULLS OVER ()                        | false
          MySQL   | 8.4.2                  | LAG(x RESPECT NULLS) OVER ()                            | true
          MySQL   | 8.4.2                  | LAG(x) IGNORE NULLS OVER ()                             | true
          MySQL   | 8.4.2                  | NTH_VALUE(x, ?) FROM FIRST OVER ()                      | false
          MySQL   | 8.4.2                  | NTH_VALUE(x, 2) FROM LAST OVER ()                       | true
          MySQL   | 8.4.2                  | LAG(x, y) OVER ()                                       | true
          MySQL   | 8.4.2                  | NTILE(1 + 1) OVER ()                                    | true
          MySQL   | 8.4.2                  | MAX(DISTINCT x) OVER ()                                 | false
          MySQL   | 8.4.2                  | SUM(DISTINCT x) OVER ()                                 | true
          MySQL   | 8.4.2                  | SUM(x) OVER (ROWS ? PRECEDING)                          | false
          MySQL   | 8.4.2                  | SUM(x) OVER (ORDER BY d RANGE INTERVAL x DAY PRECEDING) | true
          MySQL   | 8.4.2                  | JSON_ARRAYAGG(x ORDER BY y) OVER ()                     | true
          MySQL   | 8.0.13                 | JSON_ARRAYAGG(x) OVER ()                                | true
          MariaDB | 10.11.6-MariaDB        | JSON_ARRAYAGG(x) OVER ()                                | true
          MariaDB | 10.11.6-MariaDB        | LAG(x, y) OVER ()                                       | false
          MariaDB | 10.11.6-MariaDB        | NTILE(y) OVER ()                                        | true
          MariaDB | 10.11.6-MariaDB        | MEDIAN(x) OVER (PARTITION BY y)                         | false
          MariaDB | 10.11.6-MariaDB        | MEDIAN(x) OVER (ORDER BY y)                             | true
          MariaDB | 10.2.44-MariaDB        | MEDIAN(x) OVER ()                                       | true
          MariaDB | 10.11.6-MariaDB        | PERCENTILE_DISC(1) WITHIN GROUP (ORDER BY x) OVER ()    | false
          MariaDB | 10.11.6-MariaDB        | PERCENTILE_DISC(1) WITHIN GROUP (ORDER BY x) OVER w     | true
          MariaDB | 10.11.6-MariaDB        | PERCENTILE_DISC(x, 1) OVER ()                           | true
          SQLite  | 3.50.3                 | MEDIAN(x) OVER ()                                       | true
          SQLite  | 3.54.1                 | MEDIAN(x) OVER (), PERCENTILE_DISC(x, 1) OVER w         | false
          SQLite  | 3.54.1                 | PERCENTILE_DISC(1) WITHIN GROUP (ORDER BY x) OVER ()    | true
          SQLite  | 3.54.1                 | NTILE(y) OVER (), SUM(x) OVER (ROWS 1 + 1 PRECEDING)    | false
          SQLite  | 3.54.1                 | SUM(x) OVER (ROWS y PRECEDING)                          | true
          SQLite  | 3.54.1                 | GROUP_CONCAT(x SEPARATOR ';') OVER ()                   | true
          SQLite  | 3.43.0                 | json_group_array(x) OVER ()                             | false
          """)
  void stepsInOnlyForWhatAVersionLacks(
      String product, String version, String result, boolean expected) throws SQLException {
    assertThat(intercepts(product, version, Mode.AUTO, "SELECT " + result + " FROM t"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ", qualify, a qualify, qualify - 1, qualify (1), t.qualify FROM t",
        "FROM qualify q JOIN qualify r ON qualify - 1 > 0",
        "FROM t qualify LEFT JOIN u qualify ON NOT qualify NOT IN (1)",
        "FROM t qualify NOT INDEXED, u qualify USE INDEX (i)",
        "FROM t qualify WINDOW w AS (ORDER BY qualify DESC)",
        "FROM (SELECT 1, 2) qualify (a, b)",
        "FROM t qualify OFFSET 1 ROWS",
        "FROM t qualify FETCH FIRST 1 ROWS ONLY",
        "FROM t WHERE CASE qualify + 1 WHEN 1 THEN qualify END GROUP BY qualify DESC",
        "FROM t; WITH qualify (a) AS (SELECT 1) UPDATE qualify q SET a = 1"
      })
  void tellsTheNameQualifyFromTheClause(String rest) throws SQLException {
    assertThat(intercepts("MariaDB", "10.11.6", Mode.AUTO, "SELECT RANK() OVER () " + rest))
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "r = 1",
        "(r) = 1",
        "(r)",
        "NOT r",
        "-r < 0",
        "1 = r",
        "? = r",
        "LEFT(r, 1) = 1",
        "`r`"
      })
  void stopsQualify(String condition) throws SQLException {
    String sql = "SELECT RANK() OVER () r FROM (SELECT 1) t QUALIFY " + condition;
    assertThat(intercepts("MySQL", "8.4.2", Mode.AUTO, sql)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE VIEW v AS SELECT rank() OVER ()",
        "INSERT INTO t SELECT rank() OVER () RETURNING x",
        "DELETE FROM t; INSERT INTO t SELECT rank() OVER ()",
        "SELECT applications_own(x) OVER () FROM t"
      })
  void leavesToAFaultyReleaseWhatItWouldRefuse(String sql) throws SQLException {
    assertThat(intercepts("SQLite", "3.36.0", Mode.AUTO, sql)).isFalse();
  }

  @Test
  void takesANameInAStoredProgramForAVariable() throws SQLException {
    String sql =
        """
        CREATE PROCEDURE p (n INT)
        SELECT LAG(x, n) OVER (), NTILE(n) OVER (ORDER BY d RANGE INTERVAL n DAY PRECEDING) FROM t\
        """;
    assertThat(intercepts("MySQL", "8.4.2", Mode.AUTO, sql)).isFalse();
  }
}
