package org.dormer.compat.overlap;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A statement that Dormer sends as several, and a write of another client's that bears on it. */
record Scenario(String statement, String other) {
  static final List<String> TABLES = List.of("a", "b", "copied");

  /** A locking clause reaches into only the first of these. */
  private static final List<String> VIEWS =
      List.of(
          "plain_a AS SELECT id, g, x FROM a",
          "distinct_a AS SELECT DISTINCT id, g, x FROM a",
          "grouped_a AS SELECT id, MAX(g) AS g, SUM(x) AS x FROM a GROUP BY id",
          "united_a AS SELECT id, g, x FROM a WHERE g = 1 UNION SELECT id, g, x FROM a WHERE g >"
              + " 1");

  static final List<String> ROWS =
      List.of(
          "INSERT INTO a VALUES (1, 1, 10), (2, 1, 20), (3, 2, 30), (4, 2, 45)",
          "INSERT INTO b VALUES (1, 1, 5), (2, 2, 15), (3, 2, 25)");

  /** {@code %1$s} is a table with a window's result in {@code n}, and {@code %2$s} its source. */
  private static final List<String> PORTABLE =
      List.of(
          "SELECT t.id, t.x, r.x, r.n FROM a t JOIN %1$s r ON r.id = t.id",
          "SELECT t.id, t.x, r.x, r.n FROM %1$s r LEFT JOIN a t ON r.id = t.id WHERE r.n < 3",
          "SELECT id, x, n FROM %1$s r UNION ALL SELECT id, x, 0 FROM a",
          "SELECT * FROM a WHERE id IN (SELECT id FROM %1$s r WHERE n < 3)",
          "SELECT * FROM a WHERE id NOT IN (SELECT id FROM %1$s r)",
          "SELECT COUNT(*), SUM(x) FROM a WHERE x NOT IN (SELECT x FROM %1$s r WHERE n = 1)",
          "SELECT id, x - (SELECT MAX(x) FROM %1$s r) FROM a",
          "SELECT id, x + (SELECT SUM(x) FROM a) AS y, n FROM %1$s r",
          "SELECT id, x, (SELECT SUM(s.x) OVER (ORDER BY s.id) FROM %2$s s WHERE s.g = a.g"
              + " ORDER BY s.id DESC FETCH FIRST 1 ROW ONLY) FROM a",
          "DELETE FROM a WHERE id NOT IN (SELECT id FROM %1$s r WHERE n = 1)",
          "DELETE FROM a WHERE id NOT IN (SELECT id FROM %1$s r)",
          "DELETE FROM b WHERE id IN (SELECT id FROM %1$s r WHERE n < 3)",
          "UPDATE a SET g = (SELECT n FROM %1$s r WHERE r.id = a.id)",
          "UPDATE b SET x = (SELECT SUM(s.x) OVER (ORDER BY s.id) FROM %2$s s WHERE s.g = b.g"
              + " ORDER BY s.id DESC FETCH FIRST 1 ROW ONLY)",
          "INSERT INTO copied SELECT id, n, x FROM %1$s r",
          "INSERT INTO copied SELECT t.id, r.x, t.x FROM a t JOIN %1$s r ON r.id = t.id",
          "INSERT INTO copied SELECT id, g, x FROM a WHERE id NOT IN (SELECT id FROM %1$s r WHERE n"
              + " = 1)",
          "INSERT INTO a SELECT id + 10, n, x FROM %1$s r");

  private static final List<String> OF_MYSQL =
      List.of(
          "WITH RECURSIVE c AS (SELECT id, x FROM a WHERE id = 1 UNION ALL"
              + " SELECT s.id, c.x + s.x FROM c JOIN %2$s s ON s.id = c.id + 1) SELECT * FROM c",
          "SELECT id FROM a WHERE id IN (SELECT id FROM %1$s r WHERE n > 9) UNION SELECT x FROM a",
          "UPDATE a JOIN %1$s r USING (id) SET a.g = n, a.x = r.x + 1",
          "UPDATE IGNORE a SET g = 7 WHERE id NOT IN (SELECT id FROM %1$s r WHERE n = 1) ORDER BY"
              + " id LIMIT 3",
          "DELETE a FROM a LEFT JOIN %1$s r ON r.id = a.id AND n = 1 WHERE r.id IS NULL",
          "REPLACE INTO a SELECT id, n, x FROM %1$s r",
          "INSERT INTO b SELECT id, n, x FROM %1$s r ON DUPLICATE KEY UPDATE g = VALUES(x)",
          "INSERT INTO copied VALUES (1, (SELECT SUM(x) FROM %1$s r), (SELECT SUM(x) FROM a))",
          "CREATE TABLE made AS SELECT t.id, r.x AS y, t.x FROM a t JOIN %1$s r ON r.id = t.id",
          "CREATE TABLE made AS SELECT * FROM a WHERE x NOT IN (SELECT x FROM %1$s r WHERE n = 1)",
          "SET @result = (SELECT SUM(x) FROM a) - (SELECT SUM(x) FROM %1$s r)");

  private static final List<String> WINDOWS =
      List.of(
          "ROW_NUMBER() OVER (PARTITION BY g ORDER BY id DESC)",
          "RANK() OVER (ORDER BY x)",
          "COUNT(*) OVER (ORDER BY x DESC, id)");

  private static final List<String> OTHERS =
      List.of(
          "UPDATE a SET x = x + 16 WHERE id = 1",
          "UPDATE a SET x = 70 - x",
          "UPDATE a SET g = 2, x = 50 WHERE id = 2",
          "INSERT INTO a VALUES (5, 3, 1), (6, 1, 60)",
          "DELETE FROM a WHERE id = 2");

  /** The definitions of the tables and views. */
  static List<String> schema(String tableOptions) {
    List<String> statements = new ArrayList<>();
    for (String table : TABLES) {
      statements.add(
          "CREATE TABLE %s (id INTEGER PRIMARY KEY, g INTEGER, x INTEGER) %s"
              .formatted(table, tableOptions));
    }
    VIEWS.forEach(view -> statements.add("CREATE VIEW " + view));
    return statements;
  }

  static Scenario portable(Random random) {
    return of(pick(PORTABLE, random), random);
  }

  static Scenario ofMySql(Random random) {
    int index = random.nextInt(PORTABLE.size() + OF_MYSQL.size());
    return of(index < OF_MYSQL.size() ? OF_MYSQL.get(index) : pick(PORTABLE, random), random)
        .withLimit()
        .withParameter();
  }

  private static Scenario of(String template, Random random) {
    String source = random.nextBoolean() ? "a" : pick(VIEWS, random).split(" ", 2)[0];
    String ranked = "(SELECT id, x, %s AS n FROM %s)".formatted(pick(WINDOWS, random), source);
    String other =
        template.startsWith("UPDATE b") && random.nextBoolean()
            ? "UPDATE b SET g = 3 - g"
            : pick(OTHERS, random);
    return new Scenario(template.formatted(ranked, source), other);
  }

  /** The same with a parameter in its window's query. */
  Scenario withParameter() {
    return new Scenario(statement.replaceFirst("(AS n FROM \\w+)", "$1 WHERE id > ?"), other);
  }

  Object[] parameters() {
    return statement.contains("?") ? new Object[] {0} : new Object[0];
  }

  /** The same in the words of MySQL and SQLite. */
  Scenario withLimit() {
    return new Scenario(statement.replace("FETCH FIRST 1 ROW ONLY", "LIMIT 1"), other);
  }

  static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean isQuery() {
    return statement.startsWith("SELECT") || statement.startsWith("WITH");
  }
}
