package org.dormer.rewriter.dialect;

import java.util.Optional;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;

/** The closed set of operations around a window that Dormer computes without the backend. */
public interface Scalars {
  /** A term for an expression, if its outermost operation can be computed here exactly. */
  Optional<Term> compile(Expr expr, Scope scope);

  /** A number that is neither zero nor NULL where the expression is true. */
  Term condition(Expr expr, Scope scope);

  /** The same for one of the conditions that AND joins in WHERE. */
  default Term where(Expr conjunct, Scope scope) {
    return condition(conjunct, scope);
  }

  /**
   * Whether a function never fails, keeps the type, and gives NULL when this argument is NULL. It
   * can then be applied to a value before a window picks that value.
   */
  default boolean mayPrecedeWindow(String function, int argument) {
    return false;
  }

  /** Whether an operation reads more of a column than would survive being uploaded. */
  default boolean readsInTable(Expr expr, Scope scope) {
    return false;
  }
}
