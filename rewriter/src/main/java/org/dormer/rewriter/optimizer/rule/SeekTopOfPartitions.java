package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import org.dormer.evaluator.operator.TopRows;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.Selection;
import org.dormer.rewriter.plan.TopPerPartitionNode;
import org.dormer.rewriter.plan.WindowNode;

/**
 * Has an index find the first rows of each partition.
 *
 * <pre>
 * Window(p; a)                         Window(p; a)
 *   TopPerPartition(p; a), k      =>     TopPerPartition(p; a), k
 *     Pull(…)                              Pull(…), the first k of each partition
 * </pre>
 */
public final class SeekTopOfPartitions extends Rule<WindowNode> {
  public SeekTopOfPartitions() {
    super(WindowNode.class);
  }

  @Override
  Optional<PlanNode> rewrite(WindowNode window) {
    if (!(window.input() instanceof TopPerPartitionNode top)
        || top.partitioning().keys().isEmpty()
        || top.partitioning().order().isEmpty()) {
      return Optional.empty();
    }
    Pulls.Change seek =
        (pull, keys, none) ->
            pull.query().readsOneTable()
                ? pull.selecting(
                    new Selection.Top(
                        keys,
                        top.partitioning().keys().size(),
                        top.count(),
                        top.rank() == TopRows.Ties.DENSE_RANK,
                        window.seesTies()))
                : Optional.empty();
    return Pulls.change(
            top.input(), RowDemand.Key.of(window.partitioning().sort()), List.of(), seek)
        .map(input -> window.withInput(0, top.withInput(0, input)));
  }
}
