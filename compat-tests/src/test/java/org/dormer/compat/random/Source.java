package org.dormer.compat.random;

import java.util.List;
import java.util.Map;

/**
 * The rows that a query's windows see.
 *
 * @param where the WHERE clause, or empty
 * @param grouping the GROUP BY and HAVING clauses, or empty
 * @param values for each kind that has a domain, at least one expression with a definite value
 * @param unique expressions that together tell any two rows apart. They may be only good as keys: a
 *     group of {@code 'a'} and {@code 'A'} can show either
 * @param stars the forms of {@code *} that may be selected
 */
record Source(
    String from,
    String where,
    String grouping,
    Map<Kind, List<String>> values,
    List<String> unique,
    List<String> stars) {

  Source withWhere(String clause) {
    return new Source(from, clause, grouping, values, unique, stars);
  }

  boolean isGrouped() {
    return stars.isEmpty();
  }

  /** Whether aggregates make one group of all rows, without GROUP BY. */
  boolean isOneGroup() {
    return isGrouped() && grouping.isEmpty();
  }

  Expression anyValue(Dice dice) {
    Kind kind = dice.pick(values.keySet());
    return new Expression(value(kind, dice), kind);
  }

  String value(Kind kind, Dice dice) {
    return dice.pick(values.get(kind));
  }
}
