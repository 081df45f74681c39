package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Windows order and match text as the backend's own operators do. */
@Timeout(120)
class TextOrderTest {
  private static final List<String> WORDS =
      List.of(
          "a",
          "A",
          "a ",
          "a\t",
          "ab",
          "a b",
          "a-b",
          "B",
          "b",
          "_",
          "\u00e4",
          "\u00c4",
          "z",
          "",
          "10",
          "9",
          "\uff21",
          "\ud83d\ude00");

  static Stream<Arguments> databases() {
    return Stream.of(Release.values())
        .flatMap(
            release ->
                Stream.of(Arguments.of(release, false), Arguments.of(release, true))
                    .limit(release == Release.ACCESS ? 1 : 2));
  }

  @ParameterizedTest
  @MethodSource("databases")
  void ranksFollowTheComparisonOperators(Release release, boolean ignoreCase) throws SQLException {
    try (Database database = release.create(ignoreCase, "dormer.mode=always")) {
      database.execute("CREATE TABLE t (id INT, s VARCHAR(5), c CHAR(5))");
      database.insert("t", WORDS.size(), id -> List.of(id, WORDS.get(id - 1), WORDS.get(id - 1)));
      for (String column : List.of("s", "c")) {
        assertRanksAgree(database, column);
      }
      assertThat(database.lines("SELECT COUNT(*) OVER (PARTITION BY s) FROM t WHERE id < 3"))
          .containsOnly(ignoreCase || release == Release.ACCESS ? "(2)" : "(1)");
    }
  }

  @Test
  void eachColumnKeepsItsOwnCollation() throws SQLException {
    try (Database database = Release.HSQLDB.create(false)) {
      database.execute(
          """
          CREATE TABLE t (id INT, plain VARCHAR(5), caps VARCHAR(5) COLLATE SQL_TEXT_UCC,
            german VARCHAR(5) COLLATE "German", letter CHAR(1) COLLATE SQL_TEXT_UCC)""");
      database.insert(
          "t",
          WORDS.size() - 1,
          id ->
              Stream.<Object>concat(
                      Stream.of(id),
                      Stream.of(5, 5, 5, 1).map(length -> cut(WORDS.get(id - 1), length)))
                  .toList());
      for (String column : List.of("plain", "caps", "german", "letter")) {
        assertRanksAgree(database, column);
      }
      assertThat(
              database.lines(
                  "SELECT DISTINCT STRING_AGG(caps, '') OVER () = 'AA', STRING_AGG(plain, '') OVER () = 'AA' FROM t WHERE id < 3"))
          .containsExactly("(1, 0)");
    }
  }

  private static String cut(String word, int length) {
    return word.substring(0, Math.min(length, word.length()));
  }

  /** The last result compares a value that was uploaded. */
  private static void assertRanksAgree(Database database, String column) throws SQLException {
    String windows =
        """
        SELECT id, RANK() OVER (ORDER BY #), COUNT(*) OVER (PARTITION BY #),
          CASE WHEN MAX(#) OVER (PARTITION BY id) < 'b' THEN 1 ELSE 0 END FROM t ORDER BY id""";
    String operators =
        """
        SELECT id, 1 + (SELECT COUNT(*) FROM t u WHERE u.# < t.#), (SELECT COUNT(*) FROM t u WHERE u.# = t.#),
          CASE WHEN # < 'b' THEN 1 ELSE 0 END FROM t ORDER BY id""";
    assertThat(database.lines(windows.replace("#", column)))
        .as(column)
        .isEqualTo(database.lines(operators.replace("#", column)));
  }

  /** There are too many to go into one statement, or to stay in memory. */
  @ParameterizedTest
  @CsvSource({"DERBY_10_14, 1500", "HSQLDB, 1500", "H2_1_4, 30000", "ACCESS, 1500"})
  void manyDistinctValuesAreRanked(Release release, int rows) throws SQLException {
    try (Database database = release.create(true, "dormer.memory=1m")) {
      database.execute("CREATE TABLE t (id INT, s VARCHAR(10))");
      database.insert(
          "t", rows, id -> List.of(id, (id % 2 == 0 ? "k" : "K") + (200_000 - (id + 1) / 2)));
      assertThat(
              database.lines(
                  "SELECT COUNT(*) FROM (SELECT id, DENSE_RANK() OVER (ORDER BY s DESC) n FROM t) x WHERE id BETWEEN 2 * n - 1 AND 2 * n"))
          .containsExactly("(" + rows + ")");
    }
  }

  @ParameterizedTest
  @EnumSource
  void nullsGoWhereTheBackendPutsThem(Release release) throws SQLException {
    try (Database database = release.create(false, "dormer.mode=always")) {
      database.execute(
          "CREATE TABLE t (x INT)",
          "INSERT INTO t VALUES (1)",
          "INSERT INTO t VALUES (NULL)",
          "INSERT INTO t VALUES (2)");
      assertNullsAgree(database);
      if (release == Release.HSQLDB) {
        database.execute("SET DATABASE SQL NULLS FIRST FALSE");
        assertNullsAgree(database);
      }
    }
  }

  private static void assertNullsAgree(Database database) throws SQLException {
    for (String order : List.of("x", "x DESC")) {
      assertThat(database.lines("SELECT x FROM t ORDER BY RANK() OVER (ORDER BY " + order + ")"))
          .isEqualTo(database.lines("SELECT x FROM t ORDER BY " + order));
    }
  }

  @Test
  void whatOnlyTheBackendCanTellApartIsRefused() throws SQLException {
    try (Database database = Release.HSQLDB.create(true)) {
      database.execute("CREATE TABLE t (s VARCHAR(5), c CLOB)");
      assertThatThrownBy(
              () ->
                  database.lines("SELECT (SELECT RANK() OVER () FROM t u WHERE u.s = t.s) FROM t"))
          .hasMessageContaining("its collation");
      assertThatThrownBy(
              () ->
                  database.lines(
                      "WITH RECURSIVE r (s) AS (SELECT s FROM t UNION SELECT s FROM r) SELECT RANK() OVER () FROM r"))
          .hasMessageContaining("Use UNION ALL");
      assertThatThrownBy(() -> database.lines("SELECT RANK() OVER (ORDER BY c) FROM t"))
          .hasMessageContaining("cannot compare the CLOB values");
    }
  }
}
