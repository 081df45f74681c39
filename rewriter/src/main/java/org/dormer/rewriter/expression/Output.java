package org.dormer.rewriter.expression;

import org.dormer.rewriter.syntax.Expr;

/**
 * A result of a query, with the expression that it was compiled from.
 *
 * @param merged whether the modern engine would compute it within the query above, without storing
 *     it
 */
public record Output(Term term, Expr expr, Scope scope, boolean merged) {
  public Output(Term term, Expr expr, Scope scope) {
    this(term, expr, scope, false);
  }

  public Output with(Term converted) {
    return new Output(converted, expr, scope);
  }
}
