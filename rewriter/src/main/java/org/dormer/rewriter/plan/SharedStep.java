package org.dormer.rewriter.plan;

import org.apache.calcite.plan.RelOptCluster;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.relation.Relation;

/** Reads a relation that is computed once for all its readers. */
final class SharedStep extends LeafStep {
  private final Relation relation;
  private final String name;

  SharedStep(RelOptCluster cluster, Relation relation, String name) {
    super(cluster, relation.requested());
    this.relation = relation;
    this.name = name;
  }

  @Override
  Rows read(Run run) {
    return run.stored(relation, relation.rows(), terms()).scan();
  }

  @Override
  String details() {
    return "rows: " + name;
  }
}
