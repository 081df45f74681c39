package org.dormer.rewriter.term;

import java.util.List;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.syntax.Expr;

/** An expression without a window, in the user's text, that the backend computes. */
public final class Selected extends Term {
  private final Expr expr;
  private final int slot;
  private final Column column;

  /**
   * @param slot its place among the expressions of its query block, from 0
   */
  public Selected(Expr expr, int slot, Column column) {
    super(expr.toString(), column.type(), List.of());
    this.expr = expr;
    this.slot = slot;
    this.column = column;
  }

  public Expr expr() {
    return expr;
  }

  public int slot() {
    return slot;
  }

  /** The column as the backend described it. */
  public Column column() {
    return column;
  }

  @Override
  public boolean isPulled() {
    return true;
  }
}
