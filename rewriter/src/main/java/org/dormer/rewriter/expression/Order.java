package org.dormer.rewriter.expression;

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
}
