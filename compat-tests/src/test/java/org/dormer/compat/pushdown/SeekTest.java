package org.dormer.compat.pushdown;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rows that an index finds give the answers of all the rows. {@code -Dseek.seed} draws others. */
class SeekTest {
  private static final int ROWS = 2000;
  private static final int SHAPES = 6;
  private static final int QUERIES = Integer.getInteger("seek.queries", 90);
  private static final String ALWAYS = "dormer.mode=always";

  /** The keys have NULLs, ties and zero dates. */
  private static String[] tables(String caseInsensitive, String setting) {
    return new String[] {
      setting,
      "CREATE TABLE digits (d INT)",
      "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
      "CREATE TABLE t (id INTEGER PRIMARY KEY, part INT, points INT, serial DECIMAL(9, 1), level DOUBLE, v INT,"
          + (" name VARCHAR(9) COLLATE " + caseInsensitive + ")"),
      """
      INSERT INTO t SELECT n, CASE WHEN n = 5 THEN 99 WHEN n % 41 > 0 THEN n % 23 END, NULLIF(n * 13 % 1499, 7),
        CASE WHEN n <> 9 THEN n * 7 % 2003 / 2.0 END, CASE WHEN n <> 11 THEN n * 11 % 2003 * 1e0 / 3 END, NULLIF(n % 17, 0),
        NULLIF(SUBSTR('abcABCdeDEfgFGhijHIJkK', 1 + n % 20, 1 + n % 3), 'a')
      FROM (SELECT a.d * 1000 + b.d * 100 + c.d * 10 + e.d n FROM digits a, digits b, digits c, digits e WHERE a.d < 2) x ORDER BY n""",
      "ALTER TABLE t ADD day DATE NOT NULL DEFAULT '2000-01-01'",
      "ALTER TABLE t ADD seen DATETIME",
      "UPDATE t SET day = CASE id % 50 WHEN 0 THEN '0000-00-00' WHEN 1 THEN '2020-00-00' WHEN 2 THEN '2020-01-00' ELSE 20200101 + id % 25 END",
      "UPDATE t SET seen = CASE id % 97 WHEN 0 THEN '0000-00-00' WHEN 1 THEN '2021-00-00' WHEN 2 THEN '2019-01-00' ELSE 20200101000000 + id % 53 + id % 59 * 100 END",
      "CREATE INDEX by_day ON t (day, seen)",
      "CREATE INDEX by_seen ON t (seen)",
      "CREATE INDEX by_points ON t (points)",
      "CREATE INDEX by_serial ON t (serial)",
      "CREATE INDEX by_level ON t (level)",
      "CREATE INDEX by_part ON t (part, serial)",
      "CREATE INDEX by_part_points ON t (part, points, v)",
      "CREATE INDEX by_name ON t (name, level)"
    };
  }

  static Stream<Scratch> backends() {
    return Stream.concat(
        Stream.of(Sqlite.values())
            .map(release -> Scratch.on(release).with(tables("NOCASE", "PRAGMA synchronous = OFF"))),
        Stream.of(Server.MYSQL_5_5, Server.MYSQL_5_7, Server.MARIADB)
            .map(
                server ->
                    Scratch.on(server).with(tables("latin1_swedish_ci", "SET sql_mode = ''"))));
  }

  @ParameterizedTest
  @MethodSource("backends")
  void givesTheAnswersOfAllTheRows(Scratch backend) throws Exception {
    Random random = new Random(Long.getLong("seek.seed", 1));
    Connection seeking = backend.connect(Account.READER, ALWAYS);
    Connection reading =
        backend.connectWithoutRules("SeekMatchingRows, SeekTopOfPartitions, PushLimit", ALWAYS);
    int[] sought = new int[SHAPES];
    for (int i = 0; i < QUERIES; i++) {
      String sql = query(i % SHAPES, random);
      try (Statement statement = seeking.createStatement()) {
        Answer answer = Answer.of(seeking, statement.executeQuery(sql));
        assertThat(answer.differenceFrom(Answer.of(reading, sql), sql.contains("LIMIT")))
            .as(sql)
            .isEmpty();
        sought[i % SHAPES] += CostTest.rowsPulled(statement) < ROWS ? 1 : 0;
      }
    }
    assertThat(sought)
        .as("the queries of each shape that did not read every row")
        .doesNotContain(0);
  }

  @ParameterizedTest
  @MethodSource("backends")
  void findsAndCountsZeroDates(Scratch backend) throws Exception {
    Connection seeking = backend.connect(Account.READER, ALWAYS);
    Connection reading = backend.connectWithoutRules("all", ALWAYS);
    List<String> queries = new ArrayList<>();
    for (String key : List.of("day", "day DESC", "seen", "seen DESC")) {
      String ranked =
          "SELECT * FROM (SELECT id, %s OVER (%s ORDER BY " + key + ") n FROM t) r WHERE %s";
      for (String rank : List.of("RANK()", "DENSE_RANK()")) {
        Stream.of(50, 51, 52, 53, 97, 98, 99)
            .forEach(id -> queries.add(ranked.formatted(rank, "", "id = " + id)));
        Stream.of(1, 2)
            .forEach(n -> queries.add(ranked.formatted(rank, "PARTITION BY day", "n <= " + n)));
      }
    }
    for (String sql : queries) {
      assertThat(Answer.of(seeking, sql).differenceFrom(Answer.of(reading, sql), false))
          .as(sql)
          .isEmpty();
    }
  }

  @Test
  void readsAllOfATableThatCannotBeNamedTwice() throws Exception {
    try (Scratch backend =
        Scratch.on(Server.MYSQL_5_7).with(tables("latin1_swedish_ci", "SET sql_mode = ''"))) {
      Scratch.execute(backend.owner(), "SET sql_mode = ''");
      Scratch.execute(backend.owner(), "CREATE TEMPORARY TABLE copy LIKE t");
      Scratch.execute(backend.owner(), "INSERT INTO copy SELECT * FROM t");
      String sql =
          "SELECT * FROM (SELECT id, RANK() OVER (ORDER BY id DESC) FROM copy) r WHERE id = 1990";
      assertThat(Answer.of(backend.owner(), sql).lines()).containsExactly("(1990, 10)");
    }
  }

  private static String query(int shape, Random random) {
    String order =
        pick(random, "id", "points", "serial", "level", "name", "day", "seen")
            + pick(random, "", " DESC")
            + pick(random, "", "", ", id", ", v DESC, id");
    String where = pick(random, "", "", "", "WHERE id % 9 > 0", "WHERE id > 100");
    List<String> calls = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      calls.add(call(random) + " f" + i);
    }
    String rows = "SELECT id, part, points, serial, %s FROM t %s WINDOW w AS (%s ORDER BY %s)";
    int place =
        pick(
            random,
            0,
            5,
            9,
            11,
            1999,
            random.nextInt(ROWS),
            random.nextInt(ROWS),
            random.nextInt(ROWS),
            2500);
    String filter =
        pick(
                random,
                "id = %d",
                "id = %d",
                "id IN (%d, 3)",
                "points = %d",
                "serial BETWEEN %1$d / 2 AND %1$d / 2 + 9",
                "id <= %d AND part = 2",
                "id >= %d + 1900")
            .formatted(place);
    String functions = String.join(", ", calls);
    return switch (shape) {
      case 0 ->
          rows.formatted(functions + pick(random, ", COUNT(*) OVER ()", ""), where, "", order)
              + " ORDER BY "
              + order
              + " LIMIT 7 OFFSET "
              + pick(random, 0, 30, 1996);
      case 1 ->
          "SELECT * FROM (%s) r WHERE %s"
              .formatted(
                  rows.formatted(
                      functions,
                      where,
                      "PARTITION BY " + pick(random, "part", "name", "day", "points, v"),
                      order),
                  filter);
      case 2, 3 -> {
        List<String> keys =
            List.of(
                pick(random, "part/serial", "part/points", "name/level", "day/seen")
                    .split("/", -1));
        String rank =
            pick(random, "ROW_NUMBER", "RANK", "DENSE_RANK")
                + "() OVER w n"
                + pick(random, "", "", ", " + functions);
        String ranked =
            rows.formatted(
                rank,
                where,
                "PARTITION BY " + keys.get(0),
                keys.get(1) + pick(random, "", " DESC") + pick(random, "", ", id"));
        yield "SELECT * FROM (%s) r WHERE n <= %d".formatted(ranked, pick(random, 1, 1, 2, 5));
      }
      default ->
          "SELECT * FROM (%s) r WHERE %s"
              .formatted(rows.formatted(functions, where, "", order), filter);
    };
  }

  private static String call(Random random) {
    String frame =
        pick(
            random,
            "",
            "ROWS 2 PRECEDING",
            "ROWS BETWEEN 1 PRECEDING AND 3 FOLLOWING",
            "ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING",
            "ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING",
            "RANGE CURRENT ROW",
            "ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
            "GROUPS 1 PRECEDING");
    return pick(
        random,
        pick(random, "ROW_NUMBER()", "RANK()", "DENSE_RANK()") + " OVER w",
        pick(random, "PERCENT_RANK()", "CUME_DIST()", "NTILE(7)", "NTILE(1500)", "NTILE(5000)")
            + " OVER w",
        pick(
                random,
                "LAG(v)",
                "LEAD(id)",
                "LAG(id, 4, 0)",
                "LEAD(v, 3)",
                "LAG(v) IGNORE NULLS",
                "LAG(id, 0)")
            + " OVER w",
        pick(random, "SUM(v)", "COUNT(*)", "FIRST_VALUE(id)", "LAST_VALUE(v)")
            + " OVER (w "
            + frame
            + ")");
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
