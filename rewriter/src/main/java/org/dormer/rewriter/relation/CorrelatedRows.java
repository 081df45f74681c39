package org.dormer.rewriter.relation;

import java.util.List;
import org.dormer.rewriter.expression.Term;

/** Rows that one part of a plan provides to another while it runs. */
public final class CorrelatedRows implements RowSource {
  private final List<Term> columns;

  public CorrelatedRows(List<? extends Term> columns) {
    this.columns = List.copyOf(columns);
  }

  public List<Term> columns() {
    return columns;
  }
}
