package org.dormer.rewriter.optimizer.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.dormer.rewriter.expression.FunctionProperties;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.JoinNode;
import org.dormer.rewriter.plan.Omission;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.RemoteProjectNode;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.Selection;
import org.dormer.rewriter.plan.SortNode;
import org.dormer.rewriter.plan.UnionNode;
import org.dormer.rewriter.plan.WindowNode;

/**
 * Carries a demand for the first rows down a plan, to the sorts and the pulls that it spares work.
 */
final class FirstRows {
  private FirstRows() {}

  /** A plan that gives at least the rows of a demand. Empty if nothing can make use of it. */
  static Optional<PlanNode> of(PlanNode node, RowDemand demand) {
    return of(node, demand, false);
  }

  /**
   * Carries it one node further.
   *
   * @param gapless whether a window reads the rows, so that none may be missing before the last one
   */
  private static Optional<PlanNode> of(PlanNode node, RowDemand demand, boolean gapless) {
    if (node instanceof BackendQueryNode pull) {
      return pull.selecting(new Selection.First(demand, null));
    } else if (node instanceof ProjectNode project) {
      return RowDemand.Key.below(demand.order(), project)
          .flatMap(keys -> inInput(node, demand.withOrder(keys), gapless));
    } else if (node instanceof SortNode sort) {
      return sort.fetch == null ? inSort(sort, demand, gapless) : Optional.empty();
    } else if (node instanceof WindowNode window) {
      return WindowPrefix.of(window, demand, WindowReach.of(window))
          .flatMap(prefix -> inInput(window, prefix.input(), true).map(prefix::withoutSurplus))
          .or(() -> counting(window, demand));
    } else if (node instanceof UnionNode union) {
      return gapless ? Optional.empty() : inEachBranch(union, demand);
    }
    // A left join gives at least one row for each of the left.
    boolean keepsRows =
        node instanceof RemoteProjectNode || (node instanceof JoinNode join && join.isOuter());
    return keepsRows && demand.isWithin(node.input().width())
        ? inInput(node, demand, gapless)
        : Optional.empty();
  }

  /** The same for a window that needs the size of its only partition: the backend counts that. */
  static Optional<PlanNode> counting(WindowNode window, RowDemand demand) {
    if (!window.partitioning().keys().isEmpty() || !WindowReach.needsSize(window)) {
      return Optional.empty();
    }
    boolean readsNoRows =
        window.partitioning().order().isEmpty()
            && window
                .functions()
                .allMatch(
                    function -> function.properties().reach() == FunctionProperties.Reach.SIZE);
    Optional<WindowPrefix> needed =
        readsNoRows
            ? Optional.of(new WindowPrefix(demand, null))
                .filter(all -> demand.isWithin(window.input().width()))
            : WindowPrefix.of(window, demand, WindowReach.givenSize(window));
    Omission omission = new Omission();
    return needed.flatMap(
        prefix ->
            Pulls.change(
                    window.input(),
                    prefix.input().order(),
                    List.of(),
                    (pull, keys, none) ->
                        pull.selecting(
                            new Selection.First(prefix.input().withOrder(keys), omission)))
                .map(input -> prefix.withoutSurplus(window.over(input, omission))));
  }

  private static Optional<PlanNode> inInput(PlanNode node, RowDemand demand, boolean gapless) {
    return of(node.input(), demand, gapless).map(input -> node.withInput(0, input));
  }

  /**
   * A demand in another order needs all the ties of its last row, since the sort picks among them.
   */
  private static Optional<PlanNode> inSort(SortNode sort, RowDemand demand, boolean gapless) {
    List<RowDemand.Key> own = RowDemand.Key.of(sort.keys());
    if (SortKeys.commonPrefix(sort, demand.order(), own) < demand.order().size()
        || demand.peerKeys() > 0) {
      return inInput(sort, demand.withPeers(demand.order().size()), gapless);
    }
    PlanNode input = of(sort.input(), demand.withOrder(own), false).orElse(sort.input());
    return Optional.of(new SortNode(input, sort.keys(), demand.count()));
  }

  private static Optional<PlanNode> inEachBranch(UnionNode union, RowDemand demand) {
    if (demand.order().stream().anyMatch(key -> key.collation() != null)) {
      return Optional.empty();
    }
    List<RelNode> branches = new ArrayList<>(union.getInputs());
    branches.replaceAll(
        branch -> of(PlanNode.of(branch), demand, false).map(RelNode.class::cast).orElse(branch));
    return branches.equals(union.getInputs())
        ? Optional.empty()
        : Optional.of(union.remap(branches, field -> field));
  }
}
