package org.dormer.rewriter.expression;

import org.dormer.rewriter.syntax.Ordering;

/** One key of a sort. The term's values are in the right order as they are. */
public record Order(Term key, boolean descending, boolean nullsFirst) {
  public static Order ascending(Term key) {
    return new Order(key, false, true);
  }

  @Override
  public String toString() {
    return key
        + (descending ? " DESC" : "")
        + (nullsFirst != descending ? "" : nullsFirst ? " NULLS FIRST" : " NULLS LAST");
  }

  /** A key in the direction that the user wrote. */
  public static Order of(Ordering ordering, Term key) {
    boolean nullsFirst =
        ordering.nulls() == Ordering.Nulls.DEFAULT
            ? !ordering.descending()
            : ordering.nulls() == Ordering.Nulls.FIRST;
    return new Order(key, ordering.descending(), nullsFirst);
  }
}
