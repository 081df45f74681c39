package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.expression.Term;

/** A step that reads no other, and gives all its columns at once. */
abstract class LeafStep extends Step {
  LeafStep(RelOptCluster cluster, List<Term> terms) {
    super(cluster, List.of(), terms);
  }

  /** Called when the first row is asked for. */
  abstract Rows read(Run run);

  @Override
  final Rows open(List<Term> wanted, Run run) {
    return new Layout(terms(), run).project(new Deferred(() -> read(run)), wanted);
  }

  @Override
  final Step over(List<RelNode> none) {
    return this;
  }
}
