package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.dormer.evaluator.operator.TopRows;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.plan.Conjunct;
import org.dormer.rewriter.plan.FilterNode;
import org.dormer.rewriter.plan.PartitionedNode;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.Rex;
import org.dormer.rewriter.plan.RowCounts;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.TopPerPartitionNode;
import org.dormer.rewriter.plan.WindowNode;

/**
 * Spares a window the sorting of rows that rank too low to meet a condition, and that no function
 * reads for those that rank high enough.
 *
 * <pre>
 * Filter(n IN (1, 3))                      Filter(n IN (1, 3))
 *   Window(p; a), n = RANK()        =>       Window(p; a), n = RANK()
 *                                              TopPerPartition(p; a), RANK &lt;= 3
 * </pre>
 */
public final class PushRankLimit extends FilterRule {
  @Override
  Optional<Pushed> push(Conjunct conjunct, PlanNode input) {
    List<Term> bounds = conjunct.condition().upperBounds();
    if (bounds.isEmpty()) {
      return Optional.empty();
    }
    Pushdown.Target rank =
        (node, fields) ->
            node instanceof WindowNode window
                ? limit(
                    window,
                    fields.get(0),
                    RowCounts.greatest(bounds.stream().map(Rex::constant).toList()))
                : Optional.empty();
    Conjunct stillTested = conjunct.with(conjunct.condition().withoutBounds());
    return Pushdown.push(input, conjunct.columns(), rank)
        .map(result -> new Pushed(result.node(), stillTested));
  }

  private static Optional<PlanNode> limit(WindowNode window, int field, RexNode bound) {
    OverCall function = window.functionAt(field).orElse(null);
    TopRows.Ties rank = function == null ? null : function.properties().rank();
    WindowReach reach = WindowReach.of(window);
    if (function == null || rank == null) {
      return Optional.empty();
    } else if (reach.peerKeys() == 0) {
      return rank == TopRows.Ties.ROW_NUMBER
          ? FirstRows.counting(window, RowDemand.first(bound))
              .map(page -> withoutSurplus(page, field, bound))
          : Optional.empty();
    }
    int keys =
        rank == TopRows.Ties.ROW_NUMBER
            ? window.partitioning().order().size()
            : function.over().orderBy().size();
    PlanNode limited =
        window.withInput(
            0,
            new TopPerPartitionNode(
                window.input(),
                window.partitioning().orderedBy(Math.min(keys, reach.peerKeys())),
                covering(rank, reach),
                reach.extend(bound)));
    boolean onlyRanks =
        window.calls().stream()
            .allMatch(call -> PartitionedNode.function(call).properties().rank() != null);
    return Optional.of(onlyRanks ? limited : withoutSurplus(limited, field, bound));
  }

  /** A ranking under which whatever the functions read is within the count too. */
  private static TopRows.Ties covering(TopRows.Ties rank, WindowReach reach) {
    if (rank == TopRows.Ties.ROW_NUMBER) {
      return reach.readsPeers() ? TopRows.Ties.RANK : rank;
    }
    return reach.lookahead() == null ? rank : TopRows.Ties.DENSE_RANK;
  }

  /**
   * The rows beyond the bound that are left have wrong results, on which an expression might fail.
   */
  private static PlanNode withoutSurplus(PlanNode window, int field, RexNode bound) {
    RexCall within = RowCounts.isWithin(Rex.field(window, field), bound);
    return FilterNode.of(window, List.of(Conjunct.of(within)));
  }
}
