package org.dormer.rewriter.plan;

import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.Term;
import org.jspecify.annotations.Nullable;

/** The operator of a call that the binder has made. Its term has the kernel or the SQL. */
public final class TermOperator extends SqlSpecialOperator {
  private final Term term;

  TermOperator(Term term) {
    super(term.toString(), SqlKind.OTHER_FUNCTION);
    this.term = term;
  }

  public Term term() {
    return term;
  }

  @Override
  public boolean isDeterministic() {
    return !(term instanceof BackendCall call) || call.isRepeatable();
  }

  /** Two calls can be spelled alike and still differ. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TermOperator operator && operator.term == term;
  }

  @Override
  public int hashCode() {
    return term.hashCode();
  }
}
