package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RemoteProjection;

/** Adds columns that the backend computes from the values of each row. */
final class HandBack extends UnaryStep {
  private final RemoteProjection query;

  HandBack(RelNode input, RemoteProjection query) {
    super(input, query.terms());
    this.query = query;
  }

  @Override
  UnaryStep over(RelNode other) {
    return new HandBack(other, query);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    List<Term> needed =
        Layout.union(
            query.inputs(), wanted.stream().filter(term -> !query.terms().contains(term)).toList());
    Rows rows = new HandedBackRows(source().open(needed, run), query, run);
    return new Layout(Layout.union(needed, query.terms()), run).project(rows, wanted);
  }

  @Override
  String details() {
    return "sql: "
        + list(query.terms().stream().map(query::expression).toList())
        + "; with: "
        + list(query.inputs());
  }
}
