package org.dormer.rewriter.plan;

import org.apache.calcite.plan.RelOptCluster;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.relation.RowSource;

/** Reads the rows that a step above provides. */
final class GivenStep extends LeafStep {
  private final RowSource.CorrelatedRows given;

  GivenStep(RelOptCluster cluster, RowSource.CorrelatedRows given) {
    super(cluster, given.columns());
    this.given = given;
  }

  @Override
  Rows read(Run run) {
    return run.given(given).map(Rows::of).orElseGet(Rows::of);
  }

  @Override
  String details() {
    return "values: " + list(terms());
  }
}
