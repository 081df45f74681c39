package org.dormer.compat.standard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import org.dormer.compat.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The queries of {@code answers.sql} give what DuckDB gives. Numbers are compared by value. */
@Timeout(120)
class StandardAnswersTest {
  private static final String[] SET_UP = {
    "CREATE TABLE sale (id INT, shop INT, item VARCHAR(10), price DECIMAL(8, 2), weight DOUBLE, sold TIMESTAMP)",
    "CREATE TABLE shop (id INT, city VARCHAR(10))",
    "INSERT INTO shop VALUES (1, 'graz')",
    "INSERT INTO shop VALUES (2, 'linz')",
    "INSERT INTO shop VALUES (4, 'wien')"
  };

  private static final int ROWS = 40;

  private static List<Object> sale(int id) {
    return Arrays.asList(
        id,
        id % 3 + 1,
        id % 9 == 0 ? null : List.of("rye", "bun", "cake", "roll").get(id * 7 % 4),
        id % 7 == 0 ? null : BigDecimal.valueOf(id * 137L % 1000, 2),
        id * 31 % 17 / 4.0,
        Timestamp.valueOf(LocalDateTime.of(2024, 1, 20, 6, 0).plusHours((long) id * id)));
  }

  @ParameterizedTest
  @EnumSource
  void answersAreThoseOfDuckDb(Release release) throws Exception {
    try (Database database = release.create(false, "dormer.mode=always");
        Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement oracle = duckDb.createStatement()) {
      database.execute(SET_UP);
      database.insert("sale", ROWS, StandardAnswersTest::sale);
      oracle.execute(String.join(";", SET_UP));
      Database.insert(duckDb, "sale", ROWS, StandardAnswersTest::sale);
      List<String> differences = new ArrayList<>();
      for (String sql : queries()) {
        List<String> expected = rows(duckDb, sql);
        try {
          List<String> actual = rows(database.connection, sql);
          if (!actual.equals(expected)) {
            differences.add(sql + "\n  expected " + expected + "\n  but got  " + actual);
          }
        } catch (SQLException failure) {
          differences.add(sql + "\n  " + failure);
        }
      }
      assertThat(differences).isEmpty();
    }
  }

  private static List<String> queries() throws IOException {
    try (InputStream file = StandardAnswersTest.class.getResourceAsStream("answers.sql")) {
      return new String(file.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .toList();
    }
  }

  /** Each parameter is 2. */
  private static List<String> rows(Connection connection, String sql) throws SQLException {
    Object[] parameters =
        sql.chars().filter(character -> character == '?').mapToObj(mark -> 2).toArray();
    List<String> rows = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      if (!statement.execute()) {
        return List.of(statement.getUpdateCount() + " changed");
      }
      ResultSet result = statement.getResultSet();
      while (result.next()) {
        StringJoiner row = new StringJoiner(" ");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          Object value = result.getObject(column);
          row.add(
              value instanceof Number number
                  ? String.format(Locale.ROOT, "%.7f", number.doubleValue() + 0.0)
                  : String.valueOf(value));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  @ParameterizedTest
  @EnumSource
  void exactNumbersGiveExactResults(Release release) throws SQLException {
    try (Database database = release.create(false, "dormer.mode=always")) {
      database.execute(
          "CREATE TABLE t (i INT, d DECIMAL(18, 2))",
          "INSERT INTO t VALUES (2147483647, 9999999999999999.99)",
          "INSERT INTO t VALUES (2147483646, 0.02)");
      assertThat(
              database.lines(
                  "SELECT DISTINCT SUM(i) OVER (), AVG(i) OVER (), SUM(d) OVER (), AVG(d) OVER () FROM t"))
          .containsExactly(
              "(4294967293, 2147483646.5000000000, 10000000000000000.01, 5000000000000000.005000000000)");
      assertThat(database.lines("SELECT SUM(d * d) OVER () FROM t WHERE d < 1"))
          .containsExactly("(0.0004)");
      assertThatThrownBy(() -> database.lines("SELECT i / (RANK() OVER (ORDER BY i) - 1E0) FROM t"))
          .isInstanceOfSatisfying(
              SQLException.class, error -> assertThat(error.getSQLState()).isEqualTo("22012"));
    }
  }

  /** Dormer computes most of these itself, and must cut and type each as the backend does. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DERBY_10_14")
  void operatorsAreTheBackendsOwn(Release release) throws SQLException {
    try (Database database = release.create(false, "dormer.mode=always")) {
      database.execute(
          "CREATE TABLE t (id INT, i INT, d DECIMAL(9, 3), e DECIMAL(5, 1), f DOUBLE)");
      Random random = new Random(1);
      database.insert(
          "t",
          50,
          id ->
              List.of(
                  id,
                  random.nextInt(-99, 99) | 1,
                  BigDecimal.valueOf(random.nextInt(-999_999, 999_999) | 1, 3),
                  BigDecimal.valueOf(random.nextInt(-999, 999) | 1, 1),
                  random.nextGaussian()));
      String operations =
          "[i] / 7, [d] / e, [e] / d, [i] / d, [d] / i, [d] / 3, [d] * e, [e] - d, [i] + 0.5, [d] / f, NULLIF([i], 1), [d] > i";
      String query = "SELECT %s FROM t ORDER BY id";
      assertThat(
              database.lines(
                  query.formatted(
                      operations.replace("[", "MAX(").replace("]", ") OVER (PARTITION BY id)"))))
          .isEqualTo(database.lines(query.formatted(operations.replace("[", "").replace("]", ""))));
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ACCESS")
  void quotedNamesKeepTheirCase(Release release) throws SQLException {
    try (Database database = release.create(false, "dormer.mode=always")) {
      database.execute(
          "CREATE TABLE t (a INT, \"a\" INT)", "INSERT INTO t VALUES (1, 20), (2, 10)");
      Answer answer =
          Answer.of(
              database.connection,
              """
              SELECT * FROM (SELECT t.*, RANK() OVER (ORDER BY a) up, RANK() OVER (ORDER BY "a") "up" FROM t) x
              WHERE "up" = 1 AND up = 2""");
      assertThat(answer.labels()).containsExactly("A", "a", "UP", "up");
      assertThat(answer.lines()).containsExactly("(2, 10, 2, 1)");
    }
  }

  @Test
  void accessKeepsItsOwnNotation() throws SQLException {
    try (Database database = Release.ACCESS.create(false)) {
      database.execute(
          "CREATE TABLE [Old Orders] ([Order Date] DATETIME, [2019] INT, Who TEXT(10))",
          "INSERT INTO [Old Orders] VALUES (#1/5/2020#, 1, 'ann')",
          "INSERT INTO [Old Orders] VALUES (#2/5/2020#, 2, 'Ann')",
          "INSERT INTO [Old Orders] VALUES (#3/5/2020#, 4, 'ANNA')",
          "INSERT INTO [Old Orders] VALUES (#4/5/2020#, 8, 'bob')");
      Answer answer =
          Answer.of(
              database.connection,
              """
              SELECT TOP 2 [2019], who, SUM([2019]) OVER (PARTITION BY Who ORDER BY [Order Date]) AS [So Far],
                IIF(LAG([order date]) OVER (ORDER BY [2019]) < #2/1/2020#, "after " & LAG(Who) OVER (ORDER BY [2019]), "-") AS Note
              FROM [Old Orders] WHERE Who LIKE "a*" AND [Order Date] > #1/1/2020# ORDER BY [so far] DESC""");
      assertThat(answer.labels()).containsExactly("2019", "Who", "So Far", "Note");
      assertThat(answer.lines())
          .containsExactly("(4, 'ANNA', 4, '-')", "(2, 'Ann', 3, 'after ann')");
    }
  }

  @Test
  void hsqldbKeepsItsIntervalsAndSequences() throws SQLException {
    try (Database database = Release.HSQLDB.create(false)) {
      database.execute(
          "CREATE TABLE t (d DATE)",
          "INSERT INTO t VALUES ('2020-01-31'), ('2020-03-01')",
          "CREATE SEQUENCE s START WITH 7");
      assertThat(
              database.lines(
                  "SELECT LAG(d) OVER w + 1 MONTH, (d - LAG(d) OVER w) DAY, NEXT VALUE FOR s FROM t WINDOW w AS (ORDER BY d) ORDER BY d"))
          .containsExactly("(NULL, NULL, 7)", "('2020-02-29', '30', 8)");
    }
  }
}
