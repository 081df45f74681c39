package org.dormer.compat.faults;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Statements that between them use every operator that spills. Both dialects accept them. */
enum Workload {
  SORT("SELECT id, s, ROW_NUMBER() OVER (ORDER BY s, id) n FROM t ORDER BY x, n"),
  WINDOW(
      "SELECT id, LEAD(s, 700) OVER w, MAX(s) OVER (w ROWS 900 PRECEDING) FROM t WINDOW w AS (ORDER BY x, id)"),
  DISTINCT_AGGREGATE(
      "SELECT id, COUNT(DISTINCT s) OVER (ORDER BY x, id ROWS 900 PRECEDING), SUM(DISTINCT x) OVER () FROM t"),
  MEDIAN("SELECT id, MEDIAN(x) OVER (ORDER BY id ROWS 900 PRECEDING), MEDIAN(x) OVER () FROM t"),
  GROUP("SELECT DISTINCT x, COUNT(*), MAX(n) FROM " + Parts.RANKED + " r GROUP BY x"),
  JOIN(
      "SELECT a.id, b.s FROM " + Parts.RANKED + " a LEFT JOIN " + Parts.RANKED + " b ON b.n = a.x"),
  TOP(
      "SELECT * FROM (SELECT id, s, RANK() OVER (PARTITION BY x ORDER BY s, id) n FROM t) r WHERE n <= 2 ORDER BY s, id LIMIT 900"),
  RECURSION(
      "WITH RECURSIVE c (id, n) AS (SELECT id, 0 FROM t UNION SELECT id, n + 1 FROM c WHERE n < 2) SELECT id, SUM(n) OVER (PARTITION BY id) FROM c"),
  UPLOAD("SELECT id, HEX(LAG(s) OVER (ORDER BY x, id)) FROM t"),
  TEMPORARY_TABLE("SELECT id FROM t WHERE f IN (SELECT LAG(f) OVER (ORDER BY s, id) FROM t)"),
  INSERT("INSERT INTO log SELECT id + 1000000, SUM(x) OVER (ORDER BY s, id) FROM t"),
  DELETE("DELETE FROM log WHERE v IN (SELECT LAG(f) OVER (ORDER BY s, id) FROM t)");

  static final String FILL_LOG = "INSERT INTO log VALUES (1, 1), (2, 2), (3, -3)";
  static final List<String> UNTOUCHED_LOG = List.of("(1, 1)", "(2, 2)", "(3, -3)");

  private static final class Parts {
    static final String RANKED = "(SELECT id, x, s, ROW_NUMBER() OVER (ORDER BY s, id) n FROM t)";
  }

  final String sql;

  Workload(String sql) {
    this.sql = sql;
  }

  boolean writes() {
    return this == INSERT || this == DELETE;
  }

  /** The tables, with at most a million rows in {@code t}. */
  static String[] tables(int rows) {
    int digits = String.valueOf(rows - 1).length();
    String number =
        IntStream.range(0, digits)
            .mapToObj(i -> "d" + i + ".d * 1" + "0".repeat(i))
            .collect(Collectors.joining(" + "));
    String from =
        IntStream.range(0, digits).mapToObj(i -> "digit d" + i).collect(Collectors.joining(", "));
    return new String[] {
      "CREATE TABLE digit (d INT)",
      "INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
      "CREATE TABLE t (id INT PRIMARY KEY, x INT, s VARCHAR(40), f FLOAT)",
      "INSERT INTO t SELECT i, i * 7919 %% 1009, HEX(i * 104729 %% 1000003), i FROM (SELECT %s i FROM %s) n WHERE i < %d"
          .formatted(number, from, rows),
      "CREATE TABLE log (id INT PRIMARY KEY, v BIGINT)",
      FILL_LOG
    };
  }
}
