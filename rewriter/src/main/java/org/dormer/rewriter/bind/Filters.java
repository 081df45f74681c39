package org.dormer.rewriter.bind;

import java.util.Comparator;
import java.util.List;
import org.dormer.rewriter.relation.Rel;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.Remote;
import org.dormer.rewriter.term.Term;

/** Applies conditions to rows. */
final class Filters {
  private Filters() {}

  /** What Dormer can test itself goes first, so that fewer rows are handed back. */
  static Rel of(Rel input, List<Term> tests) {
    Rel rows = input;
    for (Term test : tests.stream().sorted(Comparator.comparing(term -> !isLocal(term))).toList()) {
      rows = new Rel.Filter(rows, test);
    }
    return rows;
  }

  /** Whether no rows have to be handed back for a term. */
  static boolean isLocal(Term term) {
    return term instanceof Local
        ? term.inputs().stream().allMatch(Filters::isLocal)
        : !(term instanceof Remote) || term.isPulled();
  }
}
