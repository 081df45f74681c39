package org.dormer.benchmarks;

import java.util.List;

/**
 * A window query on {@link Orders}.
 *
 * @param fetchSql reads only the rows and columns that the windows need
 * @param parameters for both statements; with any, they run as prepared statements
 */
record Query(String name, String sql, String fetchSql, List<Integer> parameters) {
  /** A query that keeps every row, and shows its {@code id} beside the given outputs. */
  static Query perRow(String name, String inputs, String outputs) {
    return new Query(
        name,
        "SELECT id, " + outputs + " FROM orders",
        "SELECT id, " + inputs + " FROM orders",
        List.of());
  }

  Query followedBy(String clauses) {
    return new Query(name, sql + " " + clauses, fetchSql, parameters);
  }

  Query prepared(String where, int parameter) {
    return new Query(name, sql + " " + where, fetchSql + " " + where, List.of(parameter));
  }
}
