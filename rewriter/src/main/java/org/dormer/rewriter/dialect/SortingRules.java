package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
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

  /** How an index serves a query. */
  enum IndexUse {
    /** The rows must be sorted or stored first. */
    NONE,
    /** An index has their order, but each is also looked up in its table. */
    ORDER,
    /** An index has their order, and all that the query reads. */
    COVERING
  }

  /** Asks for the backend's plan. It may be another one next time, so no answer may rest on it. */
  IndexUse indexUse(Sql query, Backend backend);

  /** The same plan as lines of EXPLAIN. */
  List<String> explain(Sql query, Backend backend);

  /** Whether the operators, MIN and MAX order the values of a column as ORDER BY does. */
  boolean comparesAsItSorts(DataType type);

  /** Whether GROUP BY with MIN or MAX skips through an index. If not, a recursion does. */
  boolean scansLoosely();

  /** The operator under which NULL equals NULL. */
  String notDistinct();

  /** The inner join that reads its left side first. */
  String orderedJoin();

  /** The words before a count of rows, which then has no say in the order of an unsorted query. */
  String limit();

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
