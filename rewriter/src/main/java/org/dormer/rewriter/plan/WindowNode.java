package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.dormer.rewriter.expression.OverCall;

/**
 * Sorts once, and adds the window functions that can use that order. The order of each is a prefix
 * of the node's. Calcite's own window has no GROUPS.
 */
public final class WindowNode extends PartitionedNode {
  public WindowNode(RelNode input, Partitioning partitioning, List<RexCall> calls) {
    super(input, partitioning, calls);
  }

  /** The function whose result a field holds, unless the field comes from the input. */
  public Optional<OverCall> functionAt(int field) {
    int index = field - input().width();
    return index < 0 ? Optional.empty() : Optional.of(function(calls().get(index)));
  }

  /** Whether a result may rest on the order in which rows with equal keys arrive. */
  public boolean seesTies() {
    return calls().stream().anyMatch(call -> function(call).seesTies());
  }

  @Override
  PlanNode with(RelNode other, Partitioning partitions, List<RexCall> functions) {
    return new WindowNode(other, partitions, functions);
  }

  @Override
  public String describe() {
    return "Window " + partitioning().describe(input) + "functions: " + describeCalls();
  }
}
