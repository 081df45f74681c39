package org.dormer.rewriter.syntax;

import java.util.Optional;
import java.util.Set;

/** MySQL's {@code INTO @a, @b} or {@code INTO OUTFILE …}, which takes the rows of a whole query. */
public final class IntoClause {
  private static final Set<String> TARGETS = Grammar.words("OUTFILE DUMPFILE");

  private IntoClause() {}

  /** It stands after a select list or near the end. */
  public static Optional<Span> of(Span query) {
    Cursor cursor = new Cursor(query.tokens(), query.from());
    for (; cursor.index() < query.to(); cursor.skip()) {
      int start = cursor.index();
      if (skip(cursor)) {
        return Optional.of(cursor.since(start));
      }
    }
    return Optional.empty();
  }

  /** Steps over the clause, if it comes next. */
  static boolean skip(Cursor cursor) {
    Token target = cursor.peek(1);
    if (!cursor.at("INTO")
        || !cursor.grammar().has(Grammar.Trait.SELECT_INTO)
        || cursor.tokens().depth(cursor.index()) > 0
        || !(target.type() == Token.Type.VARIABLE || target.isAny(TARGETS))) {
      return false;
    }
    new SelectParser(cursor).clause("INTO");
    return true;
  }
}
