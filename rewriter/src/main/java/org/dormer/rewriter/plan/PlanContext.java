package org.dormer.rewriter.plan;

import org.apache.calcite.rel.RelNode;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.Scope;

/** What rules may ask about the statement that a plan is for. */
public record PlanContext(Semantics semantics, Scope scope) {
  public static PlanContext of(RelNode node) {
    return node.getCluster().getPlanner().getContext().unwrapOrThrow(PlanContext.class);
  }
}
