package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelFieldCollation;
import org.dormer.rewriter.plan.FilterNode;
import org.dormer.rewriter.plan.LimitNode;
import org.dormer.rewriter.plan.PartitionedNode;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.RemoteProjectNode;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.SortNode;
import org.dormer.rewriter.plan.WindowNode;

/**
 * Drops a sort of rows that are in its order already.
 *
 * <pre>
 * Sort(p, a)            =>     Window(p; a, b)
 *   Window(p; a, b)
 * </pre>
 */
public final class RemoveRedundantSort extends Rule<SortNode> {
  public RemoveRedundantSort() {
    super(SortNode.class);
  }

  @Override
  Optional<PlanNode> rewrite(SortNode sort) {
    return sort.fetch == null && isSorted(sort.input(), RowDemand.Key.of(sort.keys()))
        ? Optional.of(sort.input())
        : Optional.empty();
  }

  private static boolean isSorted(PlanNode node, List<RowDemand.Key> keys) {
    if (node instanceof ProjectNode project) {
      return RowDemand.Key.below(keys, project)
          .filter(below -> isSorted(project.input(), below))
          .isPresent();
    } else if (node instanceof SortNode sort) {
      return begins(keys, sort.keys(), node);
    } else if (node instanceof PartitionedNode partitioned) {
      return begins(keys, partitioned.partitioning().sort(), node)
          || (node instanceof WindowNode window
              && keys.stream().allMatch(key -> SortKeys.risingRank(window, key).isPresent()));
    }
    boolean keepsOrder =
        node instanceof FilterNode
            || node instanceof LimitNode
            || node instanceof RemoteProjectNode;
    return keepsOrder
        && keys.stream().allMatch(key -> key.index() < node.input().width())
        && isSorted(node.input(), keys);
  }

  private static boolean begins(
      List<RowDemand.Key> keys, List<RelFieldCollation> order, PlanNode node) {
    return SortKeys.commonPrefix(node, keys, RowDemand.Key.of(order)) == keys.size();
  }
}
