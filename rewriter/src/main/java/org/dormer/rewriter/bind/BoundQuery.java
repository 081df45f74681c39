package org.dormer.rewriter.bind;

import java.util.Optional;
import java.util.function.Supplier;
import org.dormer.rewriter.relation.Relation;
import org.jspecify.annotations.Nullable;

/**
 * A query whose inner windows and WITH queries have been taken out of its text.
 *
 * @param relation present if the backend cannot, or had better not, run that text
 * @param forced the query as a relation in any case
 * @param heading that of the text; null for a relation
 * @param derived what the results of the text read of relations, if that is known
 */
record BoundQuery(
    Optional<Relation> relation,
    Supplier<Relation> forced,
    @Nullable Heading heading,
    Optional<DerivedColumns> derived) {
  static BoundQuery of(Relation relation) {
    return new BoundQuery(Optional.of(relation), () -> relation, null, Optional.empty());
  }

  static BoundQuery text(
      Heading heading, Supplier<Relation> forced, Optional<DerivedColumns> derived) {
    return new BoundQuery(Optional.empty(), forced, heading, derived);
  }
}
