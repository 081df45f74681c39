package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.term.Term;

/** Reads the rows of a query from the backend. */
final class Pull extends LeafStep {
  private final Sql query;

  Pull(RelOptCluster cluster, Sql query, List<Term> terms) {
    super(cluster, terms);
    this.query = query;
  }

  @Override
  Rows read(Run run) {
    return run.backend().read(query, terms().stream().map(Term::type).toList());
  }

  @Override
  String details() {
    return "sql: " + query;
  }
}
