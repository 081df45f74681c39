package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import org.dormer.evaluator.operator.TopRows;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.TopPerPartitionNode;

/**
 * Has the backend pick the top rows of a window that has only one partition.
 *
 * <pre>
 * TopPerPartition(a), RANK &lt;= k     =>     TopPerPartition(a), RANK &lt;= k
 *   Pull(…)                                  Pull(… ORDER BY a LIMIT k, with ties)
 * </pre>
 */
public final class PushTopIntoBackend extends Rule<TopPerPartitionNode> {
  public PushTopIntoBackend() {
    super(TopPerPartitionNode.class);
  }

  @Override
  Optional<PlanNode> rewrite(TopPerPartitionNode top) {
    List<RowDemand.Key> order = RowDemand.Key.of(top.partitioning().order());
    boolean countsRows = top.rank() == TopRows.Ties.ROW_NUMBER;
    if (!top.partitioning().keys().isEmpty()
        || !(countsRows || (top.rank() == TopRows.Ties.RANK && !order.isEmpty()))) {
      return Optional.empty();
    }
    return FirstRows.of(
            top.input(), new RowDemand(order, top.count(), countsRows ? 0 : order.size()))
        .map(input -> top.withInput(0, input));
  }
}
