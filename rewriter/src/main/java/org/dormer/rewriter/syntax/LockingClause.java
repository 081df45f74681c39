package org.dormer.rewriter.syntax;

import java.util.Optional;
import java.util.stream.IntStream;

/** {@code FOR UPDATE}, {@code FOR SHARE} or {@code LOCK IN SHARE MODE}. */
public final class LockingClause {
  private LockingClause() {}

  /** That with which a query ends, or else an empty span at its end. */
  public static Span ending(Span query) {
    return IntStream.of(query.to() - 2, query.to() - 4)
        .filter(start -> start >= query.from())
        .mapToObj(start -> at(new Cursor(query.tokens(), start)))
        .flatMap(Optional::stream)
        .filter(clause -> clause.to() == query.to())
        .findAny()
        .orElse(query.after(query));
  }

  public static boolean anyIn(Span text) {
    return IntStream.range(text.from(), text.to())
        .anyMatch(start -> at(new Cursor(text.tokens(), start)).isPresent());
  }

  /** The clause that comes next. The cursor stays before it. */
  static Optional<Span> at(Cursor cursor) {
    int words =
        cursor.at("FOR", "UPDATE") || cursor.at("FOR", "SHARE")
            ? 2
            : cursor.at("LOCK", "IN", "SHARE", "MODE") ? 4 : 0;
    return words == 0
        ? Optional.empty()
        : Optional.of(new Span(cursor.tokens(), cursor.index(), cursor.index() + words));
  }
}
