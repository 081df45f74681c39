package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.plan.Conjunct;
import org.dormer.rewriter.plan.PlanNode;

/**
 * Leaves of each condition only Dormer's own test, so that its columns need not be kept. One that
 * the backend tests anyway may have none.
 */
public final class SimplifyFilter extends FilterRule {
  @Override
  Optional<Pushed> push(Conjunct conjunct, PlanNode input) {
    return Optional.of(
        new Pushed(
            input,
            conjunct.test() == null
                ? null
                : new Conjunct(conjunct.condition(), conjunct.test(), List.of())));
  }
}
