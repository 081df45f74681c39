package org.dormer.rewriter.plan;

import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.Scope;

/**
 * What rules may ask about the statement that a plan is for, and where they note that they have
 * fired.
 */
public record PlanContext(Semantics semantics, Scope scope, Set<String> firedRules) {
  public static PlanContext of(RelNode node) {
    return node.getCluster().getPlanner().getContext().unwrapOrThrow(PlanContext.class);
  }
}
