package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.term.Order;
import org.dormer.rewriter.term.Term;

/** ORDER BY and LIMIT, for the backends that have both and put NULLs before all values. */
public final class FirstRows {
  private FirstRows() {}

  /**
   * The end of a query, up to the count of rows.
   *
   * @param key the words after a position that make the backend compare as the evaluator does;
   *     empty for a type that it cannot
   */
  public static Optional<String> clause(
      List<Term> columns, List<Order> order, Function<DataType, Optional<String>> key) {
    StringJoiner clause = new StringJoiner(", ", "ORDER BY ", " LIMIT").setEmptyValue("LIMIT");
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
