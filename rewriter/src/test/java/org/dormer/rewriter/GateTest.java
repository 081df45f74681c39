package org.dormer.rewriter;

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
    Settings settings = new Settings(mode, new MemoryBudget(0), Path.of("unused"), 0);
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
          SQLite  | 3.25.0                 | RANK() OVER ()                                          | false
          SQLite  | 3.25.0                 | SUM(x) OVER (ORDER BY y RANGE 1 PRECEDING)              | true
          SQLite  | 3.54.1                 | SUM(x) OVER (ORDER BY y GROUPS 1 PRECEDING EXCLUDE TIES)| false
          SQLite  | 3.54.1                 | STDDEV_POP(x) OVER ()                                   | true
          H2      | 2.3.232                | RANK() OVER ()                                          | false
          """)
  void stepsInOnlyForWhatAVersionLacks(
      String product, String version, String result, boolean expected) throws SQLException {
    assertThat(intercepts(product, version, Mode.AUTO, "SELECT " + result + " FROM t"))
        .isEqualTo(expected);
  }
}
