package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.List;
import org.dormer.compat.Answer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A parameter within a window function may be set with any type that converts. */
@Timeout(120)
class ParametersTest {
  private static final List<@Nullable Object> NUMBERS =
      Arrays.asList(7, 7L, 1.2345, new BigDecimal("1.2345"), "7", null);

  private static Database withRows(Release release) throws SQLException {
    Database database = release.create(false, "dormer.mode=always");
    database.execute(
        "CREATE TABLE t (id INTEGER, d DECIMAL(5, 2), f DOUBLE, c CHAR(3), due DATE)",
        "INSERT INTO t VALUES (1, 1.25, 0.5, 'a', '2020-01-01'), (2, NULL, NULL, NULL, NULL)");
    return database;
  }

  /** The rows, without the zeros that end a fraction. */
  private static List<String> lines(Connection connection, String sql, Object... parameters)
      throws SQLException {
    return Answer.ofPrepared(connection, sql, parameters).lines().stream()
        .map(line -> line.replaceAll("\\.0+\\b|(\\.\\d*[1-9])0+\\b", "$1"))
        .toList();
  }

  private static void assertOwnDefault(
      Database database, String column, List<? extends @Nullable Object> defaults)
      throws SQLException {
    Connection own = database.connect("dormer.mode=never");
    String sql = "SELECT LAG(" + column + ", 1, ?) OVER (ORDER BY id) FROM t ORDER BY id";
    for (Object value : defaults) {
      assertThat(lines(database.connection, sql, new Object[] {value}))
          .as("%s with %s", sql, value)
          .isEqualTo(lines(own, sql, new Object[] {value}));
    }
  }

  @Test
  void theDefaultOfLagIsThatOfH2() throws SQLException {
    try (Database database = withRows(Release.H2_2)) {
      for (String column : List.of("d", "id", "f")) {
        assertOwnDefault(database, column, NUMBERS);
      }
      assertOwnDefault(database, "c", Arrays.asList("long text", 7, null));
      assertOwnDefault(
          database, "due", List.of("2021-02-03", Timestamp.valueOf("2021-02-03 04:05:06")));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4"})
  void theDefaultOfLagIsABranchOfTheBackendsCase(Release release) throws SQLException {
    String lag = "SELECT LAG(d, 1, ?) OVER (ORDER BY id) FROM t ORDER BY id";
    String plain =
        "SELECT CASE WHEN t.id = 1 THEN ? ELSE u.d END FROM t, t u WHERE u.id = 1 ORDER BY t.id";
    try (Database database = withRows(release)) {
      for (Object value : NUMBERS) {
        assertThat(lines(database.connection, lag, new Object[] {value}))
            .isEqualTo(lines(database.connection, plain, new Object[] {value}));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4", "H2_2"})
  void theSumOfAParameterGoesBackWithItsDigits(Release release) throws SQLException {
    String sql = "SELECT ABS(SUM(?) OVER ()), ABS(AVG(?) OVER ()) FROM t WHERE id = 1";
    try (Database database = withRows(release)) {
      assertThat(lines(database.connection, sql, 2, 100L)).containsExactly("(2, 100)");
      assertThat(lines(database.connection, sql, 1.2345, "-0.5")).containsExactly("(1.2345, 0.5)");
    }
  }
}
