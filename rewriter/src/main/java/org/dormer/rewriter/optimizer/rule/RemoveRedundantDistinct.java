package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.plan.AggregateNode;
import org.dormer.rewriter.plan.DistinctNode;
import org.dormer.rewriter.plan.FilterNode;
import org.dormer.rewriter.plan.LimitNode;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.RemoteProjectNode;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.SortNode;
import org.dormer.rewriter.plan.WindowNode;

/**
 * Drops a DISTINCT whose keys include all those of a grouping or of another DISTINCT below it.
 *
 * <pre>
 * Distinct(p, SUM(a))        =>     Aggregate(p; SUM(a))
 *   Aggregate(p; SUM(a))
 * </pre>
 */
public final class RemoveRedundantDistinct extends Rule<DistinctNode> {
  public RemoveRedundantDistinct() {
    super(DistinctNode.class);
  }

  @Override
  Optional<PlanNode> rewrite(DistinctNode distinct) {
    return isDistinct(distinct.input(), RowDemand.Key.ascending(distinct.keys()))
        ? Optional.of(distinct.input())
        : Optional.empty();
  }

  private static boolean isDistinct(PlanNode node, List<RowDemand.Key> keys) {
    if (node instanceof ProjectNode project) {
      // Rows that differ in some of the keys differ in all of them together.
      return isDistinct(
          project.input(), keys.stream().flatMap(key -> key.below(project).stream()).toList());
    } else if (node instanceof AggregateNode aggregate) {
      return includes(keys, aggregate.partitioning().keys(), node);
    } else if (node instanceof DistinctNode distinct) {
      return includes(keys, distinct.keys(), node);
    }
    boolean repeatsNoRow =
        node instanceof FilterNode
            || node instanceof SortNode
            || node instanceof LimitNode
            || node instanceof WindowNode
            || node instanceof RemoteProjectNode;
    return repeatsNoRow
        && isDistinct(
            node.input(), keys.stream().filter(key -> key.index() < node.input().width()).toList());
  }

  private static boolean includes(List<RowDemand.Key> keys, List<Integer> fields, PlanNode node) {
    return RowDemand.Key.ascending(fields).stream()
        .allMatch(field -> SortKeys.isAmong(node, field, keys));
  }
}
