package org.dormer.rewriter.bind;

import java.util.Comparator;
import java.util.List;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RowSource;

/** Applies conditions to rows. */
final class Filters {
  private Filters() {}

  /** What Dormer can test itself goes first, so that fewer rows are handed back. */
  static RowSource of(RowSource input, List<Term> tests) {
    RowSource rows = input;
    for (Term test : tests.stream().sorted(Comparator.comparing(term -> !isLocal(term))).toList()) {
      rows = new RowSource.Filter(rows, test);
    }
    return rows;
  }

  /** Whether no rows have to be handed back for a term. */
  static boolean isLocal(Term term) {
    return term instanceof LocalCall
        ? term.inputs().stream().allMatch(Filters::isLocal)
        : !(term instanceof BackendCall) || term.isPulled();
  }
}
