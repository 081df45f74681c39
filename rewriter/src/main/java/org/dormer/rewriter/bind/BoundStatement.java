package org.dormer.rewriter.bind;

import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.relation.InlinedRows;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Command;
import org.jspecify.annotations.Nullable;

/** A statement, ready to be planned. */
public sealed interface BoundStatement {
  /**
   * A query.
   *
   * @param countsFoundRows whether the rows past its limit are to be counted
   * @param asksTheTime whether it has the backend compute NOW() or the like apart from any rows
   */
  record Read(Relation result, boolean countsFoundRows, boolean asksTheTime, Scope scope)
      implements BoundStatement {}

  /**
   * A statement that the backend runs once its placeholders are filled.
   *
   * @param batched a placeholder whose rows may be spread over several such statements
   * @param creation what makes the table before the statement fills it
   */
  record Write(
      Command.Write command,
      Sql statement,
      @Nullable InlinedRows batched,
      @Nullable Creation creation,
      Scope scope)
      implements BoundStatement {}

  /**
   * A CREATE TABLE without rows.
   *
   * @param existing the statement with its IF NOT EXISTS, for when the table proves to exist
   */
  record Creation(Sql create, Sql drop, @Nullable Sql existing) {}

  /** For the terms that planning asks the backend about. */
  Scope scope();

  /** Binds a statement. This sends the backend queries that read no rows. */
  static BoundStatement of(
      Command.Body body,
      Dialect dialect,
      Semantics semantics,
      Backend backend,
      boolean sharesCostlyQueries) {
    Context context = new Context(body, dialect, semantics, backend, sharesCostlyQueries);
    semantics.respell(body.span());
    BoundStatement bound =
        body instanceof Command.Write write
            ? new WriteBinder(write, context).bind()
            : new ReadBinder(context).bind(((Command.Read) body).query());
    context.lockingReads().check(bound);
    return bound;
  }
}
