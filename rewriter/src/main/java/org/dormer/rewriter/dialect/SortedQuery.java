package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;
import org.jspecify.annotations.Nullable;

/**
 * The ways to have the backend sort a query. Rows with equal keys must come in one order however
 * many are asked for, or pages would overlap.
 *
 * @param first gives the first rows, once their count is appended
 * @param keepsTies whether {@code first} can be trusted with ties
 * @param firstStable if not, the same more slowly, with ties in the order of the unsorted query;
 *     null if only a reading of all the rows has that order
 * @param all gives every row, with ties as {@code first} has them; null if the unsorted query does
 */
public record SortedQuery(
    Sql first, boolean keepsTies, @Nullable Sql firstStable, @Nullable Sql all) {
  /**
   * The ORDER BY clause, for the backends that put NULLs before all values.
   *
   * @param key the words after a position that make the backend compare as the evaluator does;
   *     empty for a type that it cannot
   */
  public static Optional<String> orderBy(
      List<Term> columns, List<Order> order, Function<DataType, Optional<String>> key) {
    StringJoiner clause = new StringJoiner(", ", "ORDER BY ", "").setEmptyValue("");
    for (Order element : order) {
      Optional<String> words = key.apply(element.key().type());
      if (words.isEmpty() || element.nullsFirst() == element.descending()) {
        return Optional.empty();
      }
      int position = columns.indexOf(element.key()) + 1;
      clause.add(position + words.get() + (element.descending() ? " DESC" : ""));
    }
    return Optional.of(clause.toString());
  }
}
