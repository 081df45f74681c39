package org.dormer.rewriter.backend;

import org.jspecify.annotations.Nullable;

/**
 * One column of a result.
 *
 * @param origin set for a column that the backend itself described, and null for a computed one
 * @param derived set for a column of a derived table or WITH query that Dormer computes
 */
public record Column(
    String label, DataType type, @Nullable Origin origin, @Nullable Derived derived) {
  public Column(String label, DataType type, @Nullable Origin origin) {
    this(label, type, origin, null);
  }

  /**
   * Whatever a {@link Backend} needs in order to present a column as its database did: the table,
   * the declared type, the character set. The rewriter carries it to the final result.
   */
  public interface Origin {
    /** Whether the values are known to come from no table's column. */
    default boolean isExpression() {
      return false;
    }
  }

  /**
   * The two ends of a column that comes through a derived table. Databases differ in which of them
   * they report as its table.
   *
   * @param outer as the backend describes it over a placeholder query for that table, which has the
   *     table's alias and the names of its columns
   * @param inner as the backend describes it within
   */
  public record Derived(@Nullable Origin outer, @Nullable Origin inner) {}

  public Column withLabel(String other) {
    return new Column(other, type, origin, derived);
  }

  /** The origin below all derived tables. */
  public @Nullable Origin base() {
    return derived == null ? origin : derived.inner();
  }

  public boolean isExpression() {
    return origin != null && origin.isExpression();
  }
}
