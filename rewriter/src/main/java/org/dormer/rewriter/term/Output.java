package org.dormer.rewriter.term;

import org.dormer.rewriter.syntax.Expr;

/** A result of a query, with the expression that it was compiled from. */
public record Output(Term term, Expr expr, Scope scope) {
  public Output with(Term converted) {
    return new Output(converted, expr, scope);
  }
}
