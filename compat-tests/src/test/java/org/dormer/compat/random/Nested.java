package org.dormer.compat.random;

import java.util.stream.Stream;

/** A query on other queries. */
record Nested(Subquery root, boolean isOrdered) implements Generated {
  @Override
  public String sql() {
    return root.withClause() + root.body();
  }

  @Override
  public Stream<Nested> simpler() {
    return root.withSimplerInputs().map(other -> new Nested(other, isOrdered));
  }
}
