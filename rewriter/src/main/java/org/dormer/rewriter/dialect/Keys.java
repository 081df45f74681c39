package org.dormer.rewriter.dialect;

import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;

/** Makes terms whose raw values sort and match as the backend's collations and types would. */
public interface Keys {
  /** The key for ORDER BY, PARTITION BY and DISTINCT. The same expression gives the same term. */
  Term sortKey(Expr expr, Scope scope);

  /** The key for MIN and MAX. */
  Term extremeKey(Expr expr, Scope scope);
}
