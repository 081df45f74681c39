package org.dormer.rewriter.optimizer.rule;

import java.util.Optional;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.Conjunct;
import org.dormer.rewriter.plan.PlanNode;

/**
 * Has the backend test a condition on partition keys, so that the other partitions are not pulled.
 *
 * <pre>
 * Filter(p = 7)                Window(p; a)
 *   Window(p; a)        =>       Pull(… WHERE p = 7)
 *     Pull(…)
 * </pre>
 */
public final class PushFilterIntoBackend extends FilterRule {
  @Override
  Optional<Pushed> push(Conjunct conjunct, PlanNode input) {
    Condition.BackendTest test = conjunct.condition().backendTest();
    if (test == null || test.placement() == Condition.Placement.APPLIED) {
      return Optional.empty();
    }
    Pushdown.Target pull =
        (node, fields) ->
            node instanceof BackendQueryNode query ? query.where(fields, test) : Optional.empty();
    Conjunct stillTested = conjunct.with(conjunct.condition().withoutBackendTest());
    return Pushdown.push(input, conjunct.columns(), pull)
        .map(result -> new Pushed(result.node(), result.everywhere() ? null : stillTested));
  }
}
