package org.dormer.rewriter.bind;

import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.LockingClause;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.jspecify.annotations.Nullable;

/** A locking read takes the modern engine's locks only if the backend runs it as one statement. */
final class LockingReads {
  private @Nullable Span first;

  /** Takes note of a block's locking clause, if it has one, and spells it as every release does. */
  void add(Select select) {
    Span clause = LockingClause.ending(select.tail().span());
    if (!clause.isEmpty()) {
      first = first == null ? clause : first;
      QueryBinder.substitute(
          clause, Sql.of(clause.last().is("UPDATE") ? "FOR UPDATE" : "LOCK IN SHARE MODE"));
    }
  }

  /** Refuses a statement that locks rows and is not sent whole. */
  void check(BoundStatement bound) {
    if (first != null && !isSentWhole(bound)) {
      throw first.error(
          Problem.UNSUPPORTED,
          "Dormer does not support a locking read in a statement of which it computes a part, such"
              + " as a window or a recursion",
          "Find the keys first, and then lock their rows.");
    }
  }

  private static boolean isSentWhole(BoundStatement bound) {
    return bound instanceof BoundStatement.Write write
        ? write.statement().placeholders().isEmpty()
        : isText(((BoundStatement.Read) bound).result().rows());
  }

  private static boolean isText(RowSource rows) {
    if (rows instanceof RowSource.Limit limit) {
      return isText(limit.input());
    }
    return rows instanceof RowSource.Filter filter
        ? isText(filter.input())
        : rows instanceof RowSource.Text text && text.query().placeholders().isEmpty();
  }
}
