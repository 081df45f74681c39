package org.dormer.rewriter.optimizer.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.dormer.evaluator.operator.TopRows;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.plan.LimitNode;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.WindowNode;
import org.jspecify.annotations.Nullable;

/**
 * The input that the first rows of a window's output rest on.
 *
 * @param right how many rows then have right results; null if all do
 */
record WindowPrefix(RowDemand input, @Nullable RexNode right) {
  /** Empty if they may rest on any of it. */
  static Optional<WindowPrefix> of(WindowNode window, RowDemand demand, WindowReach reach) {
    return inWindowOrder(window, demand)
        .flatMap(sorted -> firstRows(window, sorted, reach))
        .or(() -> wholePartitions(window, demand))
        .or(() -> startOfEachPartition(window, demand, reach));
  }

  /** Drops the rows that were only looked ahead to. An expression might fail on their results. */
  PlanNode withoutSurplus(PlanNode window) {
    return right == null ? window : new LimitNode(window, right);
  }

  /** A demand in the window's own order that covers this one. */
  private static Optional<RowDemand> inWindowOrder(WindowNode window, RowDemand demand) {
    List<RowDemand.Key> sort = RowDemand.Key.of(window.partitioning().sort());
    RowDemand sorted = demand.withOrder(sort);
    int common = SortKeys.commonPrefix(window, demand.order(), sort);
    if (common == demand.order().size()) {
      return Optional.of(sorted);
    }
    OverCall rank = SortKeys.risingRank(window, demand.order().get(0)).orElse(null);
    if (rank != null && rank.properties().rank() == TopRows.Ties.ROW_NUMBER) {
      return Optional.of(new RowDemand(sort, demand.count(), 0));
    }
    int keys = rank == null ? common : rank.over().orderBy().size();
    return keys == 0
        ? Optional.empty()
        : Optional.of(
            rank == null ? sorted.withPeers(keys) : new RowDemand(sort, demand.count(), keys));
  }

  private static Optional<WindowPrefix> firstRows(
      WindowNode window, RowDemand sorted, WindowReach reach) {
    int partitionKeys = window.partitioning().keys().size();
    // No count tells how many rows the peers and then a lookahead take.
    boolean toPartitionEnd = reach.lookahead() != null && sorted.peerKeys() > 0;
    if (toPartitionEnd || reach.peerKeys() == 0) {
      return partitionKeys == 0
          ? Optional.empty()
          : Optional.of(new WindowPrefix(sorted.withPeers(partitionKeys), null));
    }
    RowDemand input =
        new RowDemand(sorted.order(), reach.extend(sorted.count()), sorted.peerKeys());
    return Optional.of(
        new WindowPrefix(
            reach.readsPeers() ? input.withPeers(partitionKeys + reach.peerKeys()) : input,
            reach.lookahead() == null ? null : sorted.count()));
  }

  /** For a demand that starts with partition keys, in any order and direction. */
  private static Optional<WindowPrefix> wholePartitions(WindowNode window, RowDemand demand) {
    List<RowDemand.Key> sort = RowDemand.Key.of(window.partitioning().sort());
    List<RowDemand.Key> partitionKeys = sort.subList(0, window.partitioning().keys().size());
    List<RowDemand.Key> order =
        new ArrayList<>(
            demand.order().stream()
                .takeWhile(key -> SortKeys.isAmong(window, key, partitionKeys))
                .toList());
    int keys = order.size();
    // With the window's other keys there are fewer ties, whose order would have to be kept.
    order.addAll(sort.stream().filter(key -> !SortKeys.isAmong(window, key, order)).toList());
    return keys == 0
        ? Optional.empty()
        : Optional.of(new WindowPrefix(demand.withOrder(order).withPeers(keys), null));
  }

  /** For a demand that starts like the order within the partitions, if no function looks ahead. */
  private static Optional<WindowPrefix> startOfEachPartition(
      WindowNode window, RowDemand demand, WindowReach reach) {
    List<RowDemand.Key> order = RowDemand.Key.of(window.partitioning().order());
    int keys = Math.min(SortKeys.commonPrefix(window, demand.order(), order), reach.peerKeys());
    return keys == 0 || reach.lookahead() != null
        ? Optional.empty()
        : Optional.of(new WindowPrefix(demand.withOrder(order).withPeers(keys), null));
  }
}
