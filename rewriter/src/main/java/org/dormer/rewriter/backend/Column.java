package org.dormer.rewriter.backend;

import org.jspecify.annotations.Nullable;

/**
 * One column of a result.
 *
 * @param origin set for a column that the backend itself described, and null for a computed one
 */
public record Column(String label, DataType type, @Nullable Origin origin) {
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

  public boolean isExpression() {
    return origin != null && origin.isExpression();
  }
}
