package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Windows order and group binary values as the backend does. */
@Timeout(120)
class BinaryOrderTest {
  private static Database withValues(Release release, String... values) throws SQLException {
    Database database = release.create(false);
    database.execute(
        "CREATE TABLE t (id INTEGER, %s)"
            .formatted(
                release.isDerby()
                    ? "v VARCHAR(3) FOR BIT DATA, c CHAR(3) FOR BIT DATA"
                    : "v VARBINARY(3), c BINARY(3)"));
    database.insert(
        "t",
        values.length,
        id -> {
          byte[] bytes = HexFormat.of().parseHex(values[id - 1]);
          return List.of(id, bytes, bytes);
        });
    return database;
  }

  private static void assertBackendsOrder(Database database, String key) throws SQLException {
    List<List<String>> pairs =
        List.of(
            List.of(
                "SELECT id FROM t ORDER BY RANK() OVER (ORDER BY #), id",
                "SELECT id FROM t ORDER BY #, id"),
            List.of(
                "SELECT DISTINCT MIN(id) OVER (PARTITION BY #) m FROM t ORDER BY m",
                "SELECT MIN(id) m FROM (SELECT id, # k FROM t) d GROUP BY k ORDER BY m"),
            List.of(
                "SELECT MIN(#) OVER (), MAX(#) OVER () FROM t FETCH FIRST 1 ROW ONLY",
                "SELECT MIN(#), MAX(#) FROM t"));
    for (List<String> pair : pairs) {
      assertThat(database.lines(pair.get(0).replace("#", key)))
          .as("%s for %s", pair.get(0), key)
          .isEqualTo(database.lines(pair.get(1).replace("#", key)));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4", "ACCESS"})
  void keysFollowTheBackend(Release release) throws SQLException {
    try (Database database =
        withValues(release, "0220", "0100", "ff", "01", "02", "00", "0221", "80", "022020")) {
      assertBackendsOrder(database, "v");
      assertBackendsOrder(database, "c");
    }
  }

  @Test
  void derbyDoesNotPadWhatACaseGives() throws SQLException {
    String key = "CASE WHEN id < 3 THEN X'0100' ELSE X'01' END";
    try (Database database = withValues(Release.DERBY_10_14, "", "", "", "")) {
      assertBackendsOrder(database, key);
      database.execute(
          "INSERT INTO t (id, v) SELECT 5, MIN(" + key + ") OVER () FROM t",
          "INSERT INTO t (id, v) SELECT 6, MIN(X'') OVER () FROM t");
      assertThat(database.lines("SELECT DISTINCT id, v FROM t WHERE id > 4 ORDER BY id"))
          .containsExactly("(5, x'01')", "(6, x'')");
    }
  }

  @Test
  void valuesThatDerbyOrdersInACircleAreRefused() throws SQLException {
    try (Database database = withValues(Release.DERBY_10_14, "0120", "0100", "01")) {
      assertThatThrownBy(() -> database.lines("SELECT RANK() OVER (ORDER BY v) FROM t"))
          .hasMessageContaining("X'01' equals X'0120', and yet X'0100' lies between them");
      assertBackendsOrder(database, "CAST(v AS CHAR(3) FOR BIT DATA)");
    }
  }

  @Test
  void aSubqueryTellsOuterValuesApartThatAreEqualOnDerby() throws SQLException {
    try (Database database = withValues(Release.DERBY_10_14, "01", "0120")) {
      assertThat(
              database.lines(
                  "SELECT (SELECT MAX(LENGTH(t.v)) OVER () FROM t u WHERE u.id = 1) FROM t ORDER BY id"))
          .containsExactly("(1)", "(2)");
    }
  }
}
