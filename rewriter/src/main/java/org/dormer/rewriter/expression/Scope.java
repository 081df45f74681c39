package org.dormer.rewriter.expression;

import java.util.Optional;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Expr;

/** What a dialect may ask about the query block that it is helping to compile. */
public interface Scope {
  /** The term for an expression, by whatever means. */
  Term term(Expr expr);

  /** The term for a column, a window call or a stored part; empty for what is composed of those. */
  Optional<Term> stored(Expr expr);

  /** Whether an expression reads no rows, so that it stays in the text wherever that goes. */
  boolean isConstant(Expr expr);

  /** Whether columns are read as they are computed, and not from a table made for windows. */
  boolean readsInPlace();

  /** Whether the block has a FROM clause. */
  boolean hasTables();

  /** The same term, with the type that the backend reports for it. */
  BackendCall describe(BackendCall term);

  /**
   * A query without rows, whose one column, {@code dormer_1}, has the type, collation and affinity
   * of a term that the backend computes.
   */
  Sql prototype(Term term);

  /**
   * The term for an expression of which the backend computes only the rows that a shortcut
   * declines.
   *
   * @throws NotLocal if it is better left to the backend
   */
  Term shortcut(Expr expr, Shortcut shortcut);

  /** The same for a call that is not pulled. */
  Term shortcut(BackendCall call, Shortcut shortcut);
}
