package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Backends;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each function that Dormer computes gives, over a window's results, the values and the warnings
 * that the backend gives over the table itself. Most values are ordinary, and a few are odd.
 */
class RandomFunctionsTest {
  private static final int ROWS = 300;

  private static final String COMMON =
      """
      n IN (1, 2, 3); n NOT IN (0, -4, 7.0, 2.5); n IN (1, NULL); n NOT IN (id, 3, NULL); x IN (1.5, 2, n)
      n BETWEEN -3 AND 5; n NOT BETWEEN x AND id; x BETWEEN NULL AND 2; x * 2 BETWEEN 1e0 AND n
      t >= '2024-02-29'; t BETWEEN '2023-12-31' AND '2024-03-01 12:00:00'; d IN ('2024-02-29', '2024-01-31')
      d < '2024-02-29 00:00:01'; d = '2024-2-29'
      """;

  private static final String TEXTS =
      """
      a = b; a <> b; a < b; a >= 'a '; a IN ('a', 'B', b); a NOT BETWEEN b AND 'b'
      a LIKE b; a NOT LIKE '%a_%'; a LIKE 'A%'; a LIKE '%\\_'; a LIKE ''
      """;

  private static final String MYSQL =
      """
      YEAR(t) + 0; QUARTER(t); MONTH(d); DAY(t); DAYOFMONTH(d); HOUR(t); HOUR(d); MINUTE(t); SECOND(t)
      MICROSECOND(u); DAYOFYEAR(t); DAYOFWEEK(t); WEEKDAY(d); TO_DAYS(t); WEEKOFYEAR(t); YEARWEEK(t)
      WEEK(t, 0); WEEK(t, 1); WEEK(t, 2); WEEK(t, 3); WEEK(t, 4); WEEK(t, 5); WEEK(t, 6); WEEK(t, 7)
      YEARWEEK(t, 1); YEARWEEK(t, 4); YEARWEEK(t, 5); EXTRACT(YEAR_MONTH FROM t); EXTRACT(HOUR FROM u)
      DATE(t); CAST(u AS DATE); LAST_DAY(t); DATEDIFF(t, u); DATEDIFF('2024-01-01', d)
      TIMESTAMPDIFF(MICROSECOND, t, u); TIMESTAMPDIFF(SECOND, t, u); TIMESTAMPDIFF(WEEK, d, t)
      TIMESTAMPDIFF(MONTH, t, u); TIMESTAMPDIFF(QUARTER, u, d); TIMESTAMPDIFF(YEAR, d, t)
      t + INTERVAL n DAY; d - INTERVAL n MONTH; INTERVAL n HOUR + d; DATE_ADD(u, INTERVAL n YEAR)
      DATE_SUB(t, INTERVAL n * 1000 SECOND); ADDDATE(d, n); SUBDATE(t, INTERVAL 1 QUARTER)
      TIMESTAMPADD(WEEK, n, d); DATE(DATE_SUB(t, INTERVAL DAYOFMONTH(t) - 1 DAY)); DATE(t) = d
      DATE_FORMAT(t, '%Y-%m-%d %H:%i:%s'); DATE_FORMAT(u, '%y %c %e %k %S.%f %T %j %w 100%%')
      DATE_FORMAT(d, '%U %u %V %v %X %x'); DATE_FORMAT(t, '%Y-%m') = '2024-02'
      t > DATE '2024-02-01'; t < '2024-03-01' - INTERVAL 1 DAY; u <= '2024-02-29 00:00:00.5'
      """;

  private static final String MYSQL_TEXTS =
      """
      CONCAT(a, '-', b); CONCAT(n, ':', x, '%'); CONCAT(d, ' ', u); CONCAT(ROUND(x / 70, 1), 'é')
      CONCAT(a, b) LIKE '%a%b%'; CASE WHEN n > 0 THEN a WHEN n < 0 THEN 'less' END; COALESCE(a, b, '')
      """;

  private static final String SQLITE =
      """
      date(t); time(u); datetime(u); julianday(t); julianday(u); CAST(julianday(t) - julianday(d) AS INT)
      strftime('%Y-%m-%d %H:%M:%S %j %w %W 100%%', t); strftime('%s', t) - strftime('%s', u); strftime('%f', u)
      date(t, '+1 month'); date(d, '-13 months', 'start of month'); datetime(t, '1 year', '-90 minutes')
      date(t, 'weekday 0', '-6 days'); datetime(t, 'start of year'); datetime(u, 'start of day', '+36 hours')
      date(d, '-' || n || ' days'); datetime(t, n || ' seconds'); datetime(n * 99991, 'unixepoch'); date(n)
      CAST(a AS INTEGER); CAST(x AS INTEGER); CAST(n AS REAL); CAST(a AS REAL); CAST(n AS TEXT); CAST(x AS TEXT)
      a COLLATE NOCASE IN ('a', 'B'); CAST(n AS TEXT) IN (1, 2); CAST(n AS INT) IN ('1', '2.0', a)
      CAST(n AS INT) BETWEEN '1' AND a; n LIKE '1%'
      """;

  private static final List<String> COLUMNS = List.of("n", "x", "d", "t", "u", "a", "b");

  @ParameterizedTest
  @EnumSource(names = {"MYSQL_5_7", "MYSQL_8_4", "MARIADB"})
  void numbersAndDatesOnMysql(Server server) throws SQLException {
    // MySQL 5.7 confuses the two bounds if one is NULL.
    String between = server == Server.MYSQL_5_7 ? "" : "'2024-02-01' NOT BETWEEN t AND u";
    checkMysql(server, "utf8mb4_general_ci", COMMON + MYSQL + between);
  }

  @ParameterizedTest
  @CsvSource({
    "MYSQL_5_7, utf8mb4_general_ci", "MYSQL_5_7, latin1_swedish_ci",
        "MYSQL_5_7, utf8mb4_unicode_ci",
    "MYSQL_8_4, utf8mb4_0900_ai_ci", "MYSQL_8_4, utf8mb4_bin", "MARIADB, utf8mb4_general_nopad_ci"
  })
  void textsOnMysql(Server server, String collation) throws SQLException {
    checkMysql(server, collation, TEXTS + MYSQL_TEXTS);
  }

  private static void checkMysql(Server server, String collation, String functions)
      throws SQLException {
    String text = "VARCHAR(9) COLLATE " + collation;
    try (Scratch database = Scratch.on(server)) {
      database.execute(
          "CREATE TABLE v (id INT, n INT, x DECIMAL(6, 2), d DATE, t DATETIME, u DATETIME(3), a %s, b %s)"
              .formatted(text, text));
      check(
          database, functions, "INSERT IGNORE", List.of("0000-00-00", "0001-01-01", "9999-12-31"));
    }
  }

  @ParameterizedTest
  @EnumSource(Sqlite.class)
  void onSqlite(Sqlite release) throws SQLException {
    try (Scratch database = Scratch.on(release)) {
      database.execute("CREATE TABLE v (id, n, x, d, t, u, a, b)");
      check(
          database,
          COMMON + TEXTS + SQLITE,
          "INSERT",
          List.of(
              "2023-02-31",
              "2024-01-01T10:00:00Z",
              "2024-01-01 23:30+02:00",
              "2024-01-01 24:00",
              "12:30",
              "2460000.5",
              "0001-01-01",
              "9999-12-31",
              "soon"));
    }
  }

  private static void check(
      Scratch database, String functions, String insert, List<String> oddDates)
      throws SQLException {
    Connection dormer = database.connect(Account.READER, "dormer.mode=always");
    if (!Backends.isSqlite(database)) {
      // A zero date that the mode forbids would warn as it is uploaded.
      Scratch.execute(dormer, "SET sql_mode = ''");
      database.execute("SET sql_mode = ''");
    }
    String windows =
        COLUMNS.stream()
            .map(column -> "FIRST_VALUE(%s) OVER (PARTITION BY id) %s".formatted(column, column))
            .collect(joining(", ", "(SELECT id, ", " FROM v) w"));
    SoftAssertions softly = new SoftAssertions();
    for (long seed : Seeds.of(1, 30)) {
      Random random = new Random(seed);
      database.execute(
          "DELETE FROM v",
          IntStream.range(0, ROWS)
              .mapToObj(id -> row(id, random, oddDates))
              .collect(joining(", ", insert + " INTO v VALUES ", "")));
      String sorted = "SELECT id FROM %s ORDER BY COALESCE(a, b), id";
      softly
          .assertThat(Answer.of(dormer, sorted.formatted(windows)).lines())
          .as("the order of texts, seed %d", seed)
          .isEqualTo(Answer.of(database.vendor(), sorted.formatted("v")).lines());
      for (String function : functions.strip().split("; |\n", -1)) {
        String select = "SELECT id, " + function + " AS f FROM ";
        Outcome expected = Outcome.of(database.vendor(), select + "v");
        Outcome actual = Outcome.of(dormer, select + windows);
        softly
            .assertThat(actual.answer().differenceFrom(expected.answer(), false))
            .as("%s, seed %d", function, seed)
            .isEmpty();
        softly
            .assertThat(actual.warnings())
            .as("warnings of %s, seed %d", function, seed)
            .isEqualTo(expected.warnings());
        softly
            .assertThat(Answer.of(dormer, "EXPLAIN " + select + windows).lines().toString())
            .as(function)
            .contains("Window")
            .doesNotContain("Remote");
      }
    }
    softly.assertAll();
  }

  /** With the codes of the warnings. */
  private record Outcome(Answer answer, Set<Integer> warnings) {
    static Outcome of(Connection connection, String sql) throws SQLException {
      try (Statement statement = connection.createStatement()) {
        Answer answer = Answer.of(connection, statement.executeQuery(sql));
        Set<Integer> codes = new TreeSet<>();
        for (SQLWarning each = statement.getWarnings();
            each != null;
            each = each.getNextWarning()) {
          codes.add(each.getErrorCode());
        }
        // MySQL 8 deprecates the way in which any uploaded text gets its collation back.
        codes.remove(1287);
        return new Outcome(answer, codes);
      }
    }
  }

  private static String row(int id, Random random, List<String> oddDates) {
    Stream<String> values =
        Stream.of(
            String.valueOf(
                random.nextInt(4) == 0 ? random.nextInt(-20_000, 20_000) : random.nextInt(-5, 9)),
            String.valueOf(random.nextInt(-12, 13) / 2.0),
            date(random, oddDates, 10),
            date(random, oddDates, 19),
            date(random, oddDates, 23),
            text(random),
            text(random));
    return values
        .map(value -> random.nextInt(15) == 0 ? "NULL" : value)
        .collect(joining(", ", "(" + id + ", ", ")"));
  }

  /** Often at the turn of a month or of a year, and at midnight. */
  private static String date(Random random, List<String> odd, int length) {
    if (random.nextInt(25) == 0) {
      return "'" + odd.get(random.nextInt(odd.size())) + "'";
    }
    LocalDate day =
        switch (random.nextInt(3)) {
          case 0 -> LocalDate.of(2024, random.nextInt(1, 5), 1).plusDays(random.nextInt(-3, 2));
          case 1 -> LocalDate.of(random.nextInt(1890, 2110), 1, 1).plusDays(random.nextInt(-7, 8));
          default -> LocalDate.ofEpochDay(random.nextInt(-300_000, 2_000_000));
        };
    // Old releases of SQLite lose a millisecond of other fractions.
    String time =
        random.nextBoolean()
            ? "00:00:00.000"
            : "%02d:%02d:%02d.%03d"
                .formatted(
                    random.nextInt(24),
                    random.nextInt(60),
                    random.nextInt(60),
                    125 * random.nextInt(8));
    return "'" + (day + " " + time).substring(0, length) + "'";
  }

  private static String text(Random random) {
    String alphabet =
        random.nextInt(10) == 0 ? "aAäé\t " : random.nextInt(4) == 0 ? "a1-.[_~{Z0 " : "aAbB %_";
    return random
        .ints(random.nextInt(4), 0, alphabet.length())
        .mapToObj(at -> alphabet.substring(at, at + 1))
        .collect(joining("", "'", "'"));
  }
}
