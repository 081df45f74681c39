package org.dormer.rewriter.optimizer.rule;

import java.util.Optional;
import org.dormer.rewriter.plan.LimitNode;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.RowDemand;

/**
 * Neither sorts nor pulls the rows that no result before a limit rests on.
 *
 * <pre>
 * Limit(k)                         Limit(k)
 *   Window(a), LEAD(x)      =>       Window(a), LEAD(x)
 *     Pull(…)                          Pull(… ORDER BY a LIMIT k + 1)
 *
 * Limit(k)                  =>     Limit(k)
 *   Sort(a)                          Sort(a), which keeps k rows
 * </pre>
 */
public final class PushLimit extends Rule<LimitNode> {
  public PushLimit() {
    super(LimitNode.class);
  }

  @Override
  Optional<PlanNode> rewrite(LimitNode limit) {
    return limit.counting() == LimitNode.Counting.ALL
        ? Optional.empty()
        : FirstRows.of(limit.input(), RowDemand.first(limit.end()))
            .map(input -> limit.withInput(0, input));
  }
}
