package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.dormer.rewriter.expression.Term;

/** A step that reads one other, and may add columns to it. */
abstract class UnaryStep extends Step {
  UnaryStep(RelNode input, List<? extends Term> added) {
    super(input.getCluster(), List.of(input), Layout.union(of(input).terms(), added));
  }

  abstract UnaryStep over(RelNode other);

  @Override
  final Step over(List<RelNode> others) {
    return over(others.get(0));
  }

  final Step source() {
    return source(0);
  }
}
