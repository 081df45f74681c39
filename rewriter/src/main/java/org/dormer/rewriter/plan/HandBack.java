package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.bind.HandBackQuery;
import org.dormer.rewriter.term.Term;

/** Adds columns that the backend computes from the values of each row. */
final class HandBack extends UnaryStep {
  private final HandBackQuery query;

  HandBack(RelNode input, HandBackQuery query) {
    super(input, query.terms());
    this.query = query;
  }

  @Override
  UnaryStep over(RelNode other) {
    return new HandBack(other, query);
  }

  @Override
  public Rows open(List<Term> wanted, Run run) {
    List<Term> needed =
        Layout.union(
            query.inputs(), wanted.stream().filter(term -> !query.terms().contains(term)).toList());
    Rows rows = new HandedBackRows(source().open(needed, run), query, run);
    return new Layout(Layout.union(needed, query.terms()), run).project(rows, wanted);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("sql", Explanation.list(query.terms().stream().map(query::expression).toList()))
        .item("with", Explanation.list(query.inputs()));
  }
}
