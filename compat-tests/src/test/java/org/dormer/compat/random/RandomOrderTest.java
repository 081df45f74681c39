package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.junit.jupiter.api.Test;

/**
 * Queries whose answers rest on the order of rows where SQL leaves it open. Every key but {@code
 * id} has ties.
 */
class RandomOrderTest {
  private static final int QUERIES_PER_SEED = 25;

  /** MySQL 8.4's sort is stable for up to 16 rows, and for more than 100. */
  private static final int FEW_ROWS = 16;

  private static final int MANY_ROWS = 400;

  @Test
  void sqlite() throws SQLException {
    try (Comparison engines = Comparison.sqlite()) {
      run(engines, List.of(engines.old().reader()), Seeds.of(30, 2000));
    }
  }

  @Test
  void mysql() throws SQLException, IOException {
    try (TestRelay relay = new TestRelay();
        Comparison engines = Comparison.mysql()) {
      Connection relayed =
          engines.old().connectThrough(relay.start(Server.MYSQL_5_7.port()), Account.READER);
      run(engines, List.of(engines.old().reader(), relayed), Seeds.of(6, 200));
    }
  }

  /** The subjects take turns, and Dormer with its rules off answers every query too. */
  private static void run(Comparison engines, List<Connection> subjects, List<Long> seeds)
      throws SQLException {
    Connection rulesOff = engines.old().connectWithoutRules("all");
    List<String> failures = new ArrayList<>();
    for (long seed : seeds) {
      Dice dice = new Dice(seed);
      boolean paged = seed % 3 == 0;
      fill(engines, paged ? MANY_ROWS : FEW_ROWS, dice);
      boolean indexed = paged && dice.oneIn(2);
      if (indexed) {
        engines.execute("CREATE INDEX by_key ON t (" + dice.pick("a", "b", "a, b", "b, a") + ")");
      }
      for (int i = 0; i < QUERIES_PER_SEED; i++) {
        String query = paged ? page(dice, indexed) : query(dice);
        String name = "seed " + seed + ": " + query;
        Answer expected = Answer.of(engines.modern().vendor(), query);
        Answer.of(subjects.get(i % subjects.size()), query)
            .differenceFrom(expected, true)
            .ifPresent(difference -> failures.add(name + "\n  " + difference));
        Answer.of(rulesOff, query)
            .differenceFrom(expected, true)
            .ifPresent(difference -> failures.add(name + "\n  with rules off, " + difference));
      }
    }
    assertThat(String.join("\n", failures)).isEmpty();
  }

  private static void fill(Comparison engines, int rows, Dice dice) throws SQLException {
    engines.execute(
        "DROP TABLE IF EXISTS t",
        "CREATE TABLE t (id INTEGER PRIMARY KEY, a INT, b INT, s VARCHAR(5))",
        IntStream.rangeClosed(1, rows)
            .mapToObj(
                id ->
                    "(%d, %s, %d, '%s')"
                        .formatted(
                            id,
                            dice.pick("1", "2", "3", "NULL"),
                            dice.between(0, rows / 3),
                            dice.pick("p", "q", "r")))
            .collect(joining(", ", "INSERT INTO t VALUES ", "")));
  }

  /** Some rows of a numbering, or all of them. */
  private static String page(Dice dice, boolean indexed) {
    String function = dice.pick("ROW_NUMBER()", "ROW_NUMBER()", "RANK()");
    String beside =
        indexed
            ? "s"
            : dice.pick(
                "s",
                "s",
                "LEAD(id) OVER w",
                "SUM(id) OVER w",
                "SUM(id) OVER (w ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING)");
    // Under an index, ties follow the modern engine's plan, which Dormer knows for plain pages
    // only.
    String window =
        indexed
            ? "ORDER BY " + keys(dice, "a", "b")
            : dice.pick("", "", "PARTITION BY a ", "PARTITION BY s ")
                + "ORDER BY "
                + keys(dice, "a", "b", "s");
    String numbered =
        "SELECT id, %s AS x, %s OVER w AS n FROM t WINDOW w AS (%s)"
            .formatted(beside, function, window);
    int skipped = dice.between(0, 150);
    int count = dice.between(1, 20);
    return dice.pick(
        numbered,
        numbered + " LIMIT " + count + " OFFSET " + skipped,
        "SELECT * FROM (%s) q WHERE n BETWEEN %d AND %d"
            .formatted(numbered, skipped, skipped + count),
        "SELECT * FROM (%s) q WHERE n IN (1, %d, %d)".formatted(numbered, count, skipped),
        "WITH q AS (%s) SELECT * FROM q LIMIT %d, %d".formatted(numbered, skipped, count),
        "SELECT %s FROM (%s) q WHERE n <= %d"
            .formatted(indexed ? "*" : "GROUP_CONCAT(id) AS ids", numbered, count),
        "SELECT id, x FROM (%s LIMIT %d) q".formatted(numbered, count));
  }

  private static String query(Dice dice) {
    String inner = block(dice, "t");
    String table = "(" + inner + ") q";
    // SQLite makes groups in the direction of a subquery's sort, if that is by the same key.
    String grouped = table.replace("b DESC", "b");
    String limit = " LIMIT " + dice.between(1, 6);
    return dice.pick(
        inner,
        inner,
        block(dice, table),
        "SELECT id FROM " + table,
        "SELECT id, w1 FROM " + table + limit,
        "WITH q AS (" + inner + ") SELECT id FROM q WHERE a > 1" + limit,
        "SELECT GROUP_CONCAT(id) AS ids FROM " + table,
        "SELECT GROUP_CONCAT(id) AS ids FROM " + table + " WHERE a IN (1, 3)",
        "SELECT id, w1 FROM " + table + " WHERE s > 'p'" + limit,
        "WITH q AS ("
            + inner
            + ") SELECT id FROM q WHERE a > 2 UNION ALL SELECT w1 FROM q WHERE a < 2",
        "SELECT SUM(id) AS total FROM (SELECT id FROM " + table + limit + ") r",
        "SELECT SUM(id * w1) AS total FROM " + table,
        "SELECT DISTINCT b FROM " + table,
        "SELECT id FROM " + table + " UNION ALL SELECT 0",
        "SELECT id FROM t WHERE id IN (SELECT id FROM (SELECT id FROM "
            + table
            + limit
            + ") r) ORDER BY id",
        "SELECT b, COUNT(*) AS n FROM %s GROUP BY b%s"
            .formatted(grouped, dice.pick("", " ORDER BY n", limit)),
        "SELECT b, ROW_NUMBER() OVER (%s) AS n FROM %s GROUP BY b"
            .formatted(dice.pick("", "ORDER BY COUNT(*)"), dice.pick("t", grouped)));
  }

  /** A block with the columns of {@code t}, and the results {@code w1} and on. */
  private static String block(Dice dice, String from) {
    List<String> windows = dice.several(1, 3, () -> window(dice));
    List<String> results = new ArrayList<>(List.of("id, a, b, s"));
    List<String> definitions = new ArrayList<>();
    for (int i = 1; i <= windows.size(); i++) {
      String over = "(" + dice.pick(windows) + ")";
      if (dice.oneIn(4)) {
        definitions.add("v" + i + " AS " + over);
        over = "v" + i;
      }
      String function =
          dice.pick("ROW_NUMBER()", "RANK()", "LAG(id)", "SUM(id)", "FIRST_VALUE(id)", "NTILE(3)");
      results.add(function + " OVER " + over + " AS w" + i);
    }
    Collections.reverse(definitions);
    return "SELECT "
        + String.join(", ", results)
        + " FROM "
        + from
        + (definitions.isEmpty() ? "" : " WINDOW " + String.join(", ", definitions))
        + (dice.oneIn(3) ? " ORDER BY " + keys(dice, "a", "b", "s") : "");
  }

  private static String window(Dice dice) {
    return dice.oneIn(4)
        ? ""
        : dice.pick("", "", "PARTITION BY a ", "PARTITION BY s ")
            + (dice.oneIn(4) ? "" : "ORDER BY " + keys(dice, "a", "b", "s"));
  }

  private static String keys(Dice dice, String... columns) {
    return dice.several(1, 2, () -> dice.pick(columns)).stream()
        .distinct()
        .map(column -> column + dice.pick("", " DESC"))
        .collect(joining(", "));
  }
}
