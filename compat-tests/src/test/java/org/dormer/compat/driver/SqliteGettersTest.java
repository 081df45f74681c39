package org.dormer.compat.driver;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A column that passes through a window query must look as it does without one. */
final class SqliteGettersTest {
  private static final List<String> TYPES =
      List.of(
          "",
          "INT NOT NULL ON CONFLICT REPLACE DEFAULT 0",
          "BOOLEAN",
          "BIGINT",
          "DECIMAL(10, 2)",
          "NUMERIC",
          "DOUBLE PRECISION",
          "varchar (20)",
          "DATETIME",
          "BLOB");
  private static final List<String> VALUES =
      List.of(
          "NULL",
          "0",
          "-3000000000",
          "1600000000000",
          "2.5",
          "1e100",
          "0.1 + 0.2",
          "''",
          "'12abc'",
          "'é😀'",
          "'2020-01-02 03:04:05.678'");
  private static final List<String> BYTES =
      List.of("x''", "x'3132'", "x'00ff'", "CAST(x'61ff' AS TEXT)");

  @ParameterizedTest
  @CsvSource({
    "OLD, UTF-8, false, ''",
    "CURRENT, UTF-8, false, ''",
    "OLD, UTF-16, false, ''",
    "OLD, UTF-8, true, &date_precision=seconds&date_string_format=yyyy-MM-dd",
    "CURRENT, UTF-8, true, &date_precision=seconds&date_class=real&date_string_format=yyyy-MM-dd"
  })
  void gettersAndMetaDataAreTheVendors(
      Sqlite release, String encoding, boolean byLabel, String options) throws SQLException {
    try (Connection connection =
            release.connect(
                "jdbc:dormer:sqlite::memory:?dormer.mode=always" + options, new Properties());
        Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA encoding = '" + encoding + "'");
      statement.execute(
          "CREATE TABLE t (id INTEGER PRIMARY KEY AUTOINCREMENT"
              + each(i -> "c" + i + " " + TYPES.get(i))
              + ")");
      List<String> values = new ArrayList<>(VALUES);
      if (encoding.equals("UTF-8")) {
        values.addAll(BYTES);
      }
      for (String value : values) {
        statement.execute("INSERT INTO t VALUES (NULL" + each(i -> value) + ")");
      }
      String select = "SELECT id AS renamed, c0 + 1, cast(c0 as text)" + each(i -> "c" + i);
      Map<String, Observations.Call> calls =
          byLabel ? Observations.gettersByLabel() : Observations.getters();
      calls.putAll(Observations.metaData());
      Map<String, String> plain = new LinkedHashMap<>();
      Map<String, String> windowed = new LinkedHashMap<>();
      // One getter for each execution: SQLite converts a value in place.
      for (Map.Entry<String, Observations.Call> call : calls.entrySet()) {
        Map<String, Observations.Call> one = Map.ofEntries(call);
        int width = TYPES.size() + 3;
        plain.putAll(
            Observations.of(statement.executeQuery(select + " FROM t ORDER BY id"), width, one));
        windowed.putAll(
            Observations.of(
                statement.executeQuery(select + ", ROW_NUMBER() OVER () FROM t ORDER BY id"),
                width,
                one));
      }
      // The current driver forgets the column for wasNull when getBigDecimal finds a NULL.
      plain.replaceAll(
          (call, outcome) ->
              call.matches(".*BigDecimal of .* row 1")
                      && outcome.matches("'null'|.*-1 out of bounds.*")
                  ? "'null, was null'"
                  : outcome);
      // By label, the drivers word one error as that of their getter with a Calendar.
      plain.replaceAll(
          (call, outcome) ->
              call.startsWith("getDate of") ? outcome.replace("time stamp", "date") : outcome);
      Observations.assertSame(windowed, plain);
    }
  }

  private static String each(IntFunction<String> piece) {
    return IntStream.range(0, TYPES.size())
        .mapToObj(i -> ", " + piece.apply(i))
        .collect(Collectors.joining());
  }
}
