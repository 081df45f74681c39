package org.dormer.compat.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * A statement that changes or creates the table {@code w}.
 *
 * @param head the words before the WITH clause
 * @param contents the query that shows the table afterwards
 */
record Write(List<String> reset, String head, Subquery rest, String contents) implements Generated {
  @Override
  public String sql() {
    return head + rest.withClause() + rest.body();
  }

  @Override
  public boolean isOrdered() {
    return false;
  }

  @Override
  public Stream<Write> simpler() {
    return rest.withSimplerInputs().map(other -> new Write(reset, head, other, contents));
  }
}
