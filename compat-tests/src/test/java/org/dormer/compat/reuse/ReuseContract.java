package org.dormer.compat.reuse;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every backend. The changes to tables come from another connection. */
abstract class ReuseContract {
  static final String RANKS = "SELECT id, RANK() OVER (ORDER BY name) FROM t";

  Comparison engines;

  abstract Comparison open();

  /** A text type in which letter case counts, or does not. */
  abstract String text(boolean caseCounts);

  @BeforeEach
  void createTable() throws SQLException {
    engines = open();
    recreate("name " + text(true));
  }

  @AfterEach
  void dropDatabases() throws SQLException {
    engines.close();
  }

  static String[] table(String kind, String name) {
    return new String[] {
      "CREATE " + kind + " t (id INT, " + name + ", price DECIMAL(6, 2))",
      "INSERT INTO t VALUES (1, '10', 1.5), (2, '9', 2.25), (3, '9', 10), (4, NULL, -3)"
    };
  }

  void recreate(String name) throws SQLException {
    engines.execute("DROP TABLE IF EXISTS t");
    engines.execute(table("TABLE", name));
  }

  @Test
  void followsAChangeOfType() throws SQLException {
    engines.assertSameRows(RANKS);
    recreate("name INT");
    engines.assertSameRows(RANKS);
  }

  @Test
  void followsAChangeOfCollation() throws SQLException {
    for (boolean caseCounts : new boolean[] {true, false, true}) {
      recreate("name " + text(caseCounts));
      engines.execute("INSERT INTO t VALUES (5, 'a', 0), (6, 'A', 0), (7, 'a ', 0)");
      engines.assertSameRows(RANKS);
    }
  }

  @Test
  void aStarGainsANewColumn() throws SQLException {
    String sql = "SELECT *, ROW_NUMBER() OVER (ORDER BY id) FROM t";
    engines.assertSameRows(sql);
    engines.execute("ALTER TABLE t ADD extra INT DEFAULT 7");
    engines.assertSameRows(sql);
  }

  @Test
  void aNewColumnHidesAnAlias() throws SQLException {
    String sql = "SELECT id, -id AS n, ROW_NUMBER() OVER (ORDER BY id) FROM t ORDER BY n + 0, id";
    engines.assertSameRowsInOrder(sql);
    engines.execute("ALTER TABLE t ADD n INT DEFAULT 7");
    engines.assertSameRowsInOrder(sql);
  }

  @Test
  void aDroppedColumnIsMissedThoughNothingReadsIt() throws SQLException {
    String sql = "SELECT n FROM (SELECT name, ROW_NUMBER() OVER (ORDER BY id) n FROM t) d";
    engines.assertSameRows(sql);
    recreate("other INT");
    engines.assertSameError(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, SUM(price) OVER (ORDER BY id) FROM t WHERE id > # AND price <> -#",
        "SELECT id, SUM(price) OVER (ORDER BY id) FROM t WHERE name IN ('#', 'it''s ?') OR id IN (#, 4)",
        "SELECT * FROM (SELECT id, RANK() OVER (ORDER BY id DESC) n FROM t) d WHERE n <= #",
        "SELECT * FROM (SELECT id, SUM(price) OVER (ORDER BY id) s FROM t) d WHERE s / 3 > #.25",
        "SELECT * FROM (SELECT name, COUNT(*) OVER (PARTITION BY name) n FROM t) d WHERE name = '#'",
        "/* # */ SELECT #, '#', #.5 AS a, 'a#' b, RANK() OVER (ORDER BY id) FROM t",
        "SELECT #, name, RANK() OVER (ORDER BY name) FROM t GROUP BY name ORDER BY 1",
        "SELECT '#', COUNT(*) FROM (SELECT RANK() OVER (ORDER BY name) n FROM t) d GROUP BY 1, n",
        "SELECT # AS k, RANK() OVER (ORDER BY id) FROM t GROUP BY id HAVING k > 1",
        "SELECT id /* # */ + RANK() OVER (ORDER BY id) FROM t",
        "SELECT id, LAG(id, #) OVER (ORDER BY id), id = # FROM t",
        "SELECT (SELECT COUNT(*) FROM t WHERE id > #), ROW_NUMBER() OVER (ORDER BY id) FROM t",
        "SELECT id, ROW_NUMBER() OVER (ORDER BY id) FROM t ORDER BY id LIMIT 2 OFFSET #",
        "SELECT SUM(COUNT(*)) OVER () FROM t GROUP BY name HAVING COUNT(*) >= #",
        "SELECT a.id, d.n FROM t a JOIN (SELECT id, RANK() OVER (ORDER BY id) n FROM t) d"
            + " ON d.n = a.id + # WHERE a.id BETWEEN 0 AND #"
      })
  void eachExecutionHasItsOwnLiterals(String pattern) throws SQLException {
    for (String value : List.of("1", "2", "10", "0", "9")) {
      engines.assertSameRows(pattern.replace("#", value));
    }
  }

  @Test
  void anErrorIsPlacedInTheTextOfItsExecution() throws SQLException {
    String sql = "/*%s*/ SELECT %d, SUM(id) OVER (ORDER BY id ROWS ? PRECEDING) FROM t";
    engines.assertSameRows(sql.formatted("a", 1), 2);
    assertThatThrownBy(
            () -> Answer.ofPrepared(engines.old().reader(), sql.formatted("a\nb", 2), -1))
        .hasMessageContaining("(line 2, column 46)");
  }

  @Test
  void aRefusalQuotesTheTextOfItsExecution() {
    String sql = "/* a */ SELECT 1, RANK() OVER (ORDER BY id) FROM t WHERE SUM(id + 5) OVER () > 7";
    assertThatThrownBy(() -> Answer.of(engines.old().reader(), sql))
        .hasMessageContaining("(line 1, column 58)")
        .hasMessageNotContaining("?");
  }

  @Test
  void literalsAndParametersMix() throws SQLException {
    String sql =
        "SELECT id, NTILE(?) OVER (ORDER BY id) n FROM t WHERE id > # AND price < ? AND id <> 3";
    engines.assertSameRows(sql.replace("#", "0"), 2, 100);
    engines.assertSameRows(sql.replace("#", "1"), 1, 2);
  }
}
