package org.dormer.compat.load;

/**
 * Window queries over different operators, which MariaDB and SQLite can also answer themselves. The
 * answer is the same for any negative parameter.
 */
enum Query {
  SORT("SELECT id, s, ROW_NUMBER() OVER (ORDER BY s, id) n FROM t WHERE id > ? ORDER BY x, n"),
  SLIDING(
      "SELECT id, LEAD(s, 700) OVER (ORDER BY x, id), MAX(s) OVER (ORDER BY x, id ROWS 3 PRECEDING) FROM t WHERE id > ?"),
  TWO_SORTS(
      "SELECT id, SUM(x) OVER (PARTITION BY id % 7 ORDER BY id), DENSE_RANK() OVER (ORDER BY s) FROM t WHERE id > ?"),
  GROUP("SELECT x, COUNT(*), MAX(n), MIN(s) FROM " + Query.RANKED + " r GROUP BY x"),
  JOIN(
      "SELECT a.id, b.s FROM "
          + Query.RANKED
          + " a JOIN (SELECT LAG(id) OVER (ORDER BY x, id) previous, s FROM t) b ON b.previous = a.n"),
  TOP(
      "SELECT * FROM (SELECT id, s, RANK() OVER (PARTITION BY x ORDER BY s, id) n FROM t WHERE id > ?) r WHERE n <= 15"),
  UPLOAD("SELECT id, s, HEX(LAG(x) OVER (ORDER BY s, id)) FROM t WHERE id > ?"),
  TEMPORARY_TABLE(
      "SELECT id FROM t WHERE id < 3000 AND f IN (SELECT f FROM "
          + Query.RANKED
          + " r WHERE n % 9 = 0)");

  private static final String RANKED =
      "(SELECT id, x, s, f, ROW_NUMBER() OVER (ORDER BY s, id) n FROM t WHERE id > ?)";

  final String sql;

  Query(String sql) {
    this.sql = sql;
  }

  boolean isOrdered() {
    return this == SORT;
  }
}
