package org.dormer.compat.values;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.dormer.compat.Answer;

/** Text that would end a quote, open a comment or become a mark, if it were ever read as SQL. */
final class Awkward {
  static final List<String> TEXTS =
      List.of(
          "",
          "'",
          "\\",
          "\\'",
          "a\\\\''\\",
          "\"`]",
          "?",
          "'?' ?1 :a @b",
          "{fn now()} {d '",
          "') OR 1 = 1 -- ",
          "/* # \n*/ /*!;",
          "a\0b\32\r",
          "%_\\% $1 %s",
          "f() OVER ()",
          "\u00e9\u20ac\u00a5'",
          "\u8868'\u4e57\\\u30bd",
          "\ud83d\ude00\u02bc\uff07\uff3c");

  private Awkward() {}

  /**
   * Asserts that a query gives the same with and without windows. In it, {@code <<x>>} stands for
   * {@code x}, and then for a window function that gives {@code x}.
   */
  static void assertSurvives(Connection connection, String query, Object... parameters)
      throws SQLException {
    String windowed = query.replace("<<", "FIRST_VALUE(").replace(">>", ") OVER (PARTITION BY id)");
    Answer expected = answer(connection, query.replace("<<", "(").replace(">>", ")"), parameters);
    Answer actual = answer(connection, windowed, parameters);
    assertThat(actual.lines()).as(windowed).isNotEmpty().isEqualTo(expected.lines());
    assertThat(actual.labels()).as(windowed).isEqualTo(expected.labels());
  }

  /**
   * Sends every text as a parameter, within a window and around one.
   *
   * @param function a pattern for an expression that only the backend can compute
   */
  static void assertParametersSurvive(Connection connection, String function, String mark)
      throws SQLException {
    String choice =
        IntStream.range(0, TEXTS.size())
            .mapToObj(id -> " WHEN id = " + id + " THEN " + mark)
            .collect(joining("", "CASE", " END"));
    for (String use : List.of("<<" + choice + ">>", choice.replace("WHEN id", "WHEN <<id>>"))) {
      assertSurvives(
          connection,
          "SELECT " + function.formatted(use) + " h FROM t ORDER BY id",
          TEXTS.toArray());
    }
  }

  /** From the second text on, the literal is put into the plan that the first one left. */
  static void assertLiteralSurvives(Connection connection, String column, String text)
      throws SQLException {
    String literal = "'" + text.replace("'", "''") + "'";
    assertSurvives(
        connection, "SELECT <<id>> n FROM t WHERE " + column + " <> " + literal + " ORDER BY id");
  }

  private static Answer answer(Connection connection, String sql, Object... parameters)
      throws SQLException {
    return parameters.length == 0
        ? Answer.of(connection, sql)
        : Answer.ofPrepared(connection, sql, parameters);
  }
}
