package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** SQL that some modern engine lacks works on every backend, in the default mode. */
class ExtensionsTest {
  private static final List<Scratch> BACKENDS =
      Stream.concat(
              Stream.of(Sqlite.values()).map(Scratch::on),
              Stream.of(Server.values()).map(Scratch::on))
          .map(
              scratch ->
                  scratch.with(
                      "CREATE TABLE t (id INT, k INT, v INT, s VARCHAR(5), d DATE)",
                      """
                      INSERT INTO t VALUES (1, 1, 6, 'a', '2024-01-31'), (2, 1, NULL, 'b', '2024-02-29'),
                        (3, 2, 3, NULL, '2024-03-01'), (4, NULL, 12, 'd', '2024-03-31')"""))
          .toList();

  static List<Scratch> backends() {
    return BACKENDS;
  }

  @AfterAll
  static void drop() throws SQLException {
    for (Scratch backend : BACKENDS) {
      backend.close();
    }
  }

  @ParameterizedTest
  @MethodSource("backends")
  void functions(Scratch backend) throws SQLException {
    assertColumn(backend, "AVG_RANK() OVER (ORDER BY k)", "~2.5", "~2.5", "~4.0", "~1.0");
    assertColumn(backend, "AVERAGE(v * 1e0) OVER (ORDER BY id)", "~6.0", "~6.0", "~4.5", "~7.0");
    assertColumn(backend, "TOTAL(v) OVER (PARTITION BY id)", "~6.0", "~0.0", "~3.0", "~12.0");
    assertColumn(
        backend, "STRING_AGG(s, '; ') OVER (ORDER BY id)", "'a'", "'a; b'", "'a; b'", "'a; b; d'");
    assertColumn(
        backend,
        "GROUP_CONCAT(v) OVER (ORDER BY id ROWS 1 PRECEDING)",
        "'6'",
        "'6'",
        "'3'",
        "'3,12'");
    assertColumn(backend, "STDEV(v) OVER (ORDER BY id) > 4", "NULL", "NULL", "0", "1");
    assertColumn(
        backend, "VAR_POP(v) FILTER (WHERE id < 4) OVER ()", "~2.25", "~2.25", "~2.25", "~2.25");
    assertColumn(backend, "BIT_XOR(v) OVER (ORDER BY id)", "6", "6", "5", "9");
    assertColumn(backend, "LAG(v, 1, -1) OVER (ORDER BY id)", "-1", "6", "NULL", "3");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void frames(Scratch backend) throws SQLException {
    assertColumn(backend, "COUNT(*) OVER (ORDER BY k GROUPS 1 PRECEDING)", "3", "3", "3", "1");
    assertColumn(
        backend,
        "MAX(id) OVER (ORDER BY k RANGE CURRENT ROW EXCLUDE CURRENT ROW)",
        "2",
        "1",
        "NULL",
        "NULL");
    assertColumn(
        backend, "COUNT(*) FILTER (WHERE s <> 'a') OVER (ORDER BY id)", "0", "1", "1", "2");
    assertColumn(backend, "RANK() OVER (ORDER BY k NULLS LAST)", "1", "1", "3", "4");
    assertColumn(
        backend, "COUNT(*) OVER (ORDER BY d RANGE INTERVAL 1 MONTH PRECEDING)", "1", "2", "2", "3");
  }

  private static void assertColumn(Scratch backend, String expression, String... values)
      throws SQLException {
    assertThat(Answer.of(backend.reader(), "SELECT " + expression + " FROM t ORDER BY id").lines())
        .as(expression)
        .isEqualTo(Stream.of(values).map(value -> "(" + value + ")").toList());
  }
}
