package org.dormer.rewriter.expression;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Expr;

/** An expression without a window, in the user's text, that the backend computes. */
public final class BackendColumn extends Term {
  /** The query block that an expression belongs to. */
  public interface Owner {
    /**
     * A query without rows whose columns, {@code dormer_1} and on, are these terms of the block.
     */
    Sql prototype(List<? extends Term> terms);

    /** A query for a term, as {@code dormer_1}, that the backend may merge. It is not to be run. */
    Sql mergeable(BackendColumn term);

    /** A query for the distinct values of a term, as {@code dormer_1}, if it gives them again. */
    Optional<Sql> values(BackendColumn term);

    /** Has the block compute a form of one of its terms from the term's own text, if it can. */
    Term beforeStoring(BackendCall form);
  }

  private final Owner owner;
  private final Expr expr;
  private final int slot;
  private final Column column;

  /**
   * Makes the term for a slot.
   *
   * @param slot its place among the expressions of its query block, from 0
   */
  public BackendColumn(Owner owner, Expr expr, int slot, Column column) {
    super(expr.toString(), column.type(), List.of());
    this.owner = owner;
    this.expr = expr;
    this.slot = slot;
    this.column = column;
  }

  public Owner owner() {
    return owner;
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
  public Optional<BackendColumn> tableColumn() {
    return Optional.of(this);
  }

  @Override
  public Term unstoredForm(String pattern, DataType type) {
    return owner.beforeStoring(BackendCall.of(pattern, this, type));
  }

  @Override
  public boolean isPulled() {
    return true;
  }
}
