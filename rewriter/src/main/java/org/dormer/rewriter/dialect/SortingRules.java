package org.dormer.rewriter.dialect;

import java.util.Optional;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * How to have the backend sort a query as the evaluator would. These backends put NULL before all
 * values. Rows with equal keys must come in one order however many are asked for, or pages would
 * overlap.
 */
public interface SortingRules {
  /**
   * Queries for the first rows in an order. Each is complete once their count is appended.
   *
   * @param keepsTies whether {@code fast} gives ties as a reading of all the rows does
   * @param stable if not, a slower query that does; null if there is none
   */
  record FirstRows(Sql fast, boolean keepsTies, @Nullable Sql stable) {}

  /**
   * The words after a position in ORDER BY. Empty if the backend might sort in another way.
   *
   * @param collation null to sort by the raw values
   */
  Optional<String> suffix(DataType type, @Nullable String collation);

  /**
   * The sorted query, if the modern engine would take the rows from an index for this order, and so
   * have ties in the order of that.
   */
  default Optional<Sql> inIndexOrder(Sql query, String orderBy) {
    return Optional.empty();
  }

  /**
   * The queries for the first rows of one that has no ORDER BY or LIMIT yet.
   *
   * @param indexOrder the clause with which all the rows are read {@link #inIndexOrder}, or nothing
   */
  FirstRows firstRows(Sql query, String orderBy, String indexOrder);
}
