package org.dormer.compat.limits;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/**
 * The ways in which a statement grows. Each reads {@code t(x)}, which holds 1, 2 and 3, and gives 3
 * as the first value of its first row.
 */
enum Shape {
  IN_LIST(5000, "SELECT COUNT(*) OVER () FROM t WHERE x IN (%s)", "#", ", "),
  IN_LIST_ON_A_WINDOW(
      2000, "SELECT n FROM (SELECT COUNT(*) OVER () n FROM t) d WHERE n IN (%s)", "#", ", "),
  ALTERNATIVES(1000, "SELECT COUNT(*) OVER () FROM t WHERE %s", "x = #", " OR "),
  ALTERNATIVES_IN_A_SUBQUERY(
      1000,
      "SELECT n FROM (SELECT x, COUNT(*) OVER () n FROM t WHERE %s) d WHERE x = 1",
      "x = #",
      " OR "),
  ALTERNATIVES_ON_A_WINDOW(
      500, "SELECT n FROM (SELECT COUNT(*) OVER () n FROM t) d WHERE %s", "n = #", " OR "),
  CONDITIONS(1000, "SELECT COUNT(*) OVER () FROM t WHERE %s", "x <> -#", " AND "),
  COLUMNS(200, "SELECT COUNT(*) OVER (), %s FROM t", "x + # AS c#", ", "),
  COLUMNS_OF_A_SUBQUERY(
      200, "SELECT * FROM (SELECT COUNT(*) OVER () n, %s FROM t) d WHERE n = 3", "x + # c#", ", "),
  FUNCTIONS(200, "SELECT COUNT(*) OVER (), %s FROM t", "SUM(x + #) OVER (ORDER BY x)", ", "),
  WINDOWS(100, "SELECT COUNT(*) OVER (), %s FROM t", "RANK() OVER (ORDER BY x + #)", ", "),
  UPLOADED(100, "SELECT COUNT(*) OVER (), %s FROM t", "HEX(SUM(x + #) OVER ())", ", "),
  BRANCHES(100, "%s", "SELECT COUNT(*) OVER (), # FROM t", " UNION ALL "),
  DISTINCT_BRANCHES(100, "%s", "SELECT COUNT(*) OVER (), # FROM t", " UNION "),
  PLAIN_BRANCHES(200, "SELECT MIN(n) OVER () + 2 FROM (%s) d", "SELECT # n", " UNION ALL "),
  NAMED_QUERIES(100, "WITH %s SELECT COUNT(*) OVER () FROM w1", "w# AS (SELECT x FROM t)", ", "),
  CASE(500, "SELECT CASE COUNT(*) OVER () %s END FROM t", "WHEN # THEN #", " "),
  CASE_OF_WINDOWS(200, "SELECT CASE %s END FROM t", "WHEN COUNT(*) OVER () = # THEN #", " "),
  CASE_IN_A_WINDOW(1000, "SELECT MAX(CASE %s END) OVER () FROM t", "WHEN x = # THEN #", " "),
  COMMENT(50_000, "SELECT /* %s */ COUNT(*) OVER () FROM t", "#", " "),
  STRING(50_000, "SELECT COUNT(*) OVER (), LENGTH(MAX('%s') OVER ()) n FROM t", "#", "''");

  static final String TABLE = "CREATE TABLE t AS SELECT 1 x UNION SELECT 2 UNION SELECT 3";

  final int size;
  private final String frame;
  private final String part;
  private final String separator;

  Shape(int size, String frame, String part, String separator) {
    this.size = size;
    this.frame = frame;
    this.part = part;
    this.separator = separator;
  }

  String sql(int parts) {
    return frame.formatted(
        IntStream.rangeClosed(1, parts)
            .mapToObj(number -> part.replace("#", Integer.toString(number)))
            .collect(joining(separator)));
  }
}
