package org.dormer.compat.writes;

/** Texts that both dialects share. */
final class Sql {
  static final String ROWS =
      "INSERT INTO t VALUES (1, 'a', 30), (2, 'a', 10), (3, 'b', 20), (4, 'b', 50), (5, 'c', NULL)";
  static final String DIGITS =
      "INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)";

  static final String RANKED =
      "SELECT id, ROW_NUMBER() OVER (PARTITION BY g ORDER BY x, id) AS n FROM t";
  static final String INSERT =
      "INSERT INTO log (k, v) SELECT id, SUM(x) OVER (ORDER BY id) FROM t ORDER BY id DESC";
  static final String DELETE =
      "DELETE FROM t WHERE id IN (SELECT id FROM (" + RANKED + ") r WHERE n > 1)";
  static final String ALL_OF_T = "SELECT * FROM t ORDER BY id";
  static final String ALL_OF_LOG = "SELECT * FROM log ORDER BY id";

  private Sql() {}
}
