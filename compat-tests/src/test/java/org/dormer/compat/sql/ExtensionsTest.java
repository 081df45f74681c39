package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.compat.Answer;
import org.dormer.compat.Backends;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** SQL that some modern engine lacks works on every backend, in the default mode. */
@DriverAndRelay
class ExtensionsTest {
  @RegisterExtension
  static final Backends backends =
      Backends.with(
          "CREATE TABLE t (id INT, k INT, v INT, s VARCHAR(5), d DATE)",
          """
          INSERT INTO t VALUES (1, 1, 6, 'a', '2024-01-31'), (2, 1, NULL, 'b', '2024-02-29'),
            (3, 2, 3, NULL, '2024-03-01'), (4, NULL, 12, 'd', '2024-03-31')\
          """);

  static List<Scratch> backends() {
    return backends.all();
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

  @ParameterizedTest
  @MethodSource("backends")
  void offsetsThatVary(Scratch backend) throws SQLException {
    String count = "COUNT(*) OVER (ORDER BY ";
    assertColumn(backend, count + "d RANGE INTERVAL id - 1 MONTH PRECEDING)", "1", "2", "3", "4");
    assertColumn(
        backend, count + "d DESC RANGE INTERVAL id * 10 DAY PRECEDING)", "1", "2", "2", "1");
    assertColumn(backend, count + "id RANGE id * 0.4 PRECEDING)", "1", "1", "2", "2");
    assertColumn(backend, count + "id * 0.5 RANGE id * 25e-2 PRECEDING)", "1", "2", "2", "3");
    assertColumn(backend, count + "id ROWS 2 - 1 PRECEDING)", "1", "2", "2", "2");
    assertColumn(
        backend,
        count + "id ROWS (SELECT COUNT(*) FROM t u WHERE u.v < t.v) PRECEDING)",
        "1",
        "1",
        "1",
        "3");
    assertColumn(backend, "LAG(id, id - 3) IGNORE NULLS OVER (ORDER BY id)", "3", "3", "3", "3");
    assertColumn(
        backend,
        "LEAD(id, k, 0) OVER (ORDER BY id)",
        "2",
        "3",
        "0",
        Backends.isSqlite(backend) ? "0" : "NULL");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void spellingsThatChangeNothing(Scratch backend) throws SQLException {
    assertColumn(backend, "LAG(v) RESPECT NULLS OVER (ORDER BY id)", "NULL", "6", "NULL", "3");
    assertColumn(backend, "LAG(v RESPECT NULLS, 1) OVER (ORDER BY id)", "NULL", "6", "NULL", "3");
    assertColumn(backend, "NTH_VALUE(v, 1) FROM FIRST OVER (ORDER BY id)", "6", "6", "6", "6");
    assertColumn(backend, "MIN(DISTINCT v) OVER (ORDER BY id)", "6", "6", "3", "3");
    assertColumn(
        backend, "LISTAGG(s ON OVERFLOW ERROR) OVER (ORDER BY id)", "'a'", "'ab'", "'ab'", "'abd'");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void jsonResultsServeTheStepsAbove(Scratch backend) throws SQLException {
    assertThat(
            Answer.of(
                    backend.reader(),
                    "SELECT DISTINCT JSON_GROUP_ARRAY(id ORDER BY id) OVER (PARTITION BY k) FROM t")
                .lines())
        .containsExactlyInAnyOrder("('[1,2]')", "('[3]')", "('[4]')");
    if (backend.vendor().getMetaData().getDatabaseProductVersion().startsWith("5.5.9")) {
      return; // It has no JSON_ARRAY.
    }
    assertColumn(
        backend,
        "JSON_ARRAY(JSON_GROUP_ARRAY(JSON_ARRAY(id)) OVER (PARTITION BY id))",
        "'[[[1]]]'",
        "'[[[2]]]'",
        "'[[[3]]]'",
        "'[[[4]]]'");
  }

  @ParameterizedTest
  @MethodSource("backends")
  void aJsonResultCanBeStored(Scratch backend) throws SQLException {
    try (Statement statement = backend.owner().createStatement()) {
      statement.execute(
          "CREATE TABLE kept AS SELECT JSON_ARRAYAGG((id + 1) ORDER BY id DESC) OVER () j FROM t");
    }
    assertThat(Answer.of(backend.reader(), "SELECT j FROM kept").lines())
        .containsOnly("('[5, 4, 3, 2]')");
  }

  private static void assertColumn(Scratch backend, String expression, String... values)
      throws SQLException {
    assertThat(Answer.of(backend.reader(), "SELECT " + expression + " FROM t ORDER BY id").lines())
        .as(expression)
        .isEqualTo(Stream.of(values).map(value -> "(" + value + ")").toList());
  }
}
