package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.plan.Conjunct;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.SharedScanNode;

/**
 * Notes on a scan of shared rows which of them its reader needs. If every reader has such a need of
 * one column, only the rows that any of them needs are computed.
 *
 * <pre>
 * Filter(p = 7)         =>     Filter(p = 7)
 *   SharedScan(w)                SharedScan(w), which needs p = 7
 * </pre>
 */
public final class NarrowSharedScan extends FilterRule {
  @Override
  Optional<Pushed> push(Conjunct conjunct, PlanNode input) {
    return conjunct.columns().size() > 1
        ? Optional.empty()
        : note(conjunct.condition(), input, conjunct.columns().get(0))
            .map(noted -> new Pushed(noted, conjunct));
  }

  /** The plan with a condition on a field noted on the scans that give the field. */
  static Optional<PlanNode> note(Condition condition, PlanNode plan, int field) {
    Pushdown.Target scan =
        (node, fields) ->
            node instanceof SharedScanNode shared
                ? shareable(condition).flatMap(need -> shared.needing(fields.get(0), need))
                : Optional.empty();
    return Pushdown.push(plan, List.of(field), scan).map(Pushdown.Result::node);
  }

  /** SQL with a placeholder might wait for the very rows that it is to narrow. */
  private static Optional<Condition> shareable(Condition condition) {
    Condition.BackendTest test = condition.backendTest();
    boolean standsAlone =
        test != null
            && test.placement() != Condition.Placement.OVER_QUALIFIED_NAMES
            && test.respectsEquality().getAsBoolean()
            && test.sql().apply(List.of(Sql.of("NULL"))).placeholders().isEmpty();
    return standsAlone
        ? Optional.of(condition)
        : Optional.of(condition.withoutBackendTest()).filter(rest -> !rest.upperBounds().isEmpty());
  }
}
