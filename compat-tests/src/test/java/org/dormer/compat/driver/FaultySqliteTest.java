package org.dormer.compat.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.dormer.compat.Answer;
import org.dormer.compat.IsolatedDrivers;
import org.dormer.compat.Scratch;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Releases of SQLite that have windows, and get some of them wrong. */
class FaultySqliteTest {
  private static final String TABLE =
      """
      CREATE TABLE t AS WITH v (id, x, s) AS (VALUES (1, 1e17, ''), (2, 1.0, ''), (3, 3.0, ''), (4, 2.0, ''), (5, 9.0, ''))
      SELECT * FROM v\
      """;

  private static final List<String> MISCOMPUTED =
      List.of(
          "SELECT sum(x) OVER (ORDER BY id ROWS 1 PRECEDING) FROM t",
          "SELECT quote(group_concat(s) OVER ()) FROM t WHERE id = 1",
          "SELECT min(id) FILTER (WHERE id % 2) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1"
              + " FOLLOWING) FROM t");

  @ParameterizedTest
  @ValueSource(strings = {"3.27", "3.42"})
  void dormerComputesTheirWindows(String release) throws SQLException {
    List<Path> classPath = new ArrayList<>(Sqlite.OLD.classPath());
    classPath.set(0, Sqlite.OLD.jar().resolveSibling("sqlite-" + release + ".jar"));
    IsolatedDrivers drivers = new IsolatedDrivers(classPath);
    try (Scratch current = Scratch.on(Sqlite.CURRENT).with(TABLE);
        Connection alone = drivers.connect("jdbc:sqlite::memory:", new Properties());
        Connection dormer = drivers.connect("jdbc:dormer:sqlite::memory:", new Properties())) {
      Scratch.execute(alone, TABLE);
      Scratch.execute(dormer, TABLE);
      int wrongAlone = 0;
      for (String sql : MISCOMPUTED) {
        List<String> expected = Answer.of(current.vendor(), sql).lines();
        wrongAlone += Answer.of(alone, sql).lines().equals(expected) ? 0 : 1;
        assertThat(Answer.of(dormer, sql).lines()).as(sql).isEqualTo(expected);
      }
      assertThat(wrongAlone).isGreaterThan(1);
      Scratch.execute(dormer, "CREATE VIEW ranked AS SELECT rank() OVER (ORDER BY id) r FROM t");
      assertThat(Answer.of(dormer, "SELECT max(r) OVER () FROM ranked LIMIT 1").lines())
          .containsExactly("(5)");
    }
  }
}
