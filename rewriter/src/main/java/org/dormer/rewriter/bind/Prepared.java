package org.dormer.rewriter.bind;

import java.util.Optional;
import java.util.function.Supplier;
import org.dormer.rewriter.relation.Relation;

/**
 * A query whose inner windows and WITH queries have been taken out of its text.
 *
 * @param relation present if the backend cannot, or had better not, run that text
 * @param forced the query as a relation in any case
 */
record Prepared(Optional<Relation> relation, Supplier<Relation> forced) {
  static Prepared of(Relation relation) {
    return new Prepared(Optional.of(relation), () -> relation);
  }

  static Prepared text(Supplier<Relation> forced) {
    return new Prepared(Optional.empty(), forced);
  }
}
