package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SqliteAnswersTest {
  @RegisterExtension
  static final Comparison sqlite = Comparison.sqlite(Scripts.read("sqlite-tables"));

  static String[] answers() {
    return Scripts.read("sqlite-answers", "sqlite-json", "nested-answers");
  }

  static String[] errors() {
    return Scripts.read("sqlite-errors");
  }

  @ParameterizedTest
  @MethodSource
  void answers(String query) throws SQLException {
    sqlite.assertSameRows(query);
  }

  @ParameterizedTest
  @MethodSource("answers")
  void answersOverTheCurrentRelease(String query) throws SQLException {
    try (Connection always = sqlite.modern().connect(Account.READER, "dormer.mode=always")) {
      assertThat(
              Answer.of(always, query)
                  .differenceFrom(Answer.of(sqlite.modern().vendor(), query), false))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource
  void errors(String query) throws SQLException {
    sqlite.assertSameError(query);
  }

  @Test
  void refusesAComparisonThatTheOldReleaseCannotBeMadeToGetRight() {
    String query =
        """
        SELECT (SELECT COUNT(*) FROM shop b
          LEFT JOIN (SELECT RANK() OVER (ORDER BY id) + 8 label FROM sale) USING (label)
          WHERE b.id = a.id) FROM shop a""";
    assertThatThrownBy(() -> Answer.of(sqlite.old().reader(), query))
        .hasMessageContaining("the numbers in `label`");
  }

  @Test
  void readsASignedNumberAsAPosition() throws SQLException {
    sqlite.assertSameRowsInOrder("SELECT id, RANK() OVER (ORDER BY id) FROM sale ORDER BY +1 DESC");
  }

  @Test
  void takesNumberedAndNamedParameters() throws SQLException {
    sqlite.assertSameRowsInOrder(
        """
        SELECT id, NTILE(?2) OVER w, LAG(note, ?2, :mark) OVER w, :mark || RANK() OVER w,
          SUM(id) OVER (w RANGE @far PRECEDING) + ?2
        FROM sale WHERE id > ?1 WINDOW w AS (ORDER BY id) ORDER BY id LIMIT ?""",
        1,
        2,
        "it's",
        1.5,
        4);
  }

  @Test
  void followsAnotherConnectionsChangeOfATable() throws SQLException {
    String query = "SELECT *, RANK() OVER (ORDER BY s) FROM changing";
    sqlite.execute("CREATE TABLE changing (s TEXT)", "INSERT INTO changing VALUES ('a'), ('B')");
    sqlite.assertSameRows(query);
    sqlite.execute(
        "DROP TABLE changing",
        "CREATE TABLE changing (s TEXT COLLATE NOCASE, n)",
        "INSERT INTO changing VALUES ('a', 1), ('B', 2)");
    sqlite.assertSameRows(query);
  }

  @Test
  void comparesTheBytesOfAUtf16Database() throws SQLException {
    try (Comparison utf16 =
        Comparison.sqlite(
            "PRAGMA encoding = 'UTF-16le'",
            "CREATE TABLE t (x TEXT)",
            "INSERT INTO t VALUES ('a'), ('Ā'), ('😀'), ('～'), ('b')")) {
      utf16.assertSameRows(
          "SELECT x, RANK() OVER (ORDER BY x), RANK() OVER (ORDER BY x COLLATE NOCASE), MAX(x) OVER () FROM t");
    }
  }
}
