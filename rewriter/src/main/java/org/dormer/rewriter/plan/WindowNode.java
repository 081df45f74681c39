package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.dormer.rewriter.expression.OverCall;
import org.jspecify.annotations.Nullable;

/**
 * Sorts once, and adds the window functions that can use that order. The order of each is a prefix
 * of the node's. Calcite's own window has no GROUPS.
 */
public final class WindowNode extends PartitionedNode {
  private final @Nullable Omission omission;

  public WindowNode(RelNode input, Partitioning partitioning, List<RexCall> calls) {
    this(input, partitioning, calls, null);
  }

  private WindowNode(
      RelNode input, Partitioning partitioning, List<RexCall> calls, @Nullable Omission omission) {
    super(input, partitioning, calls);
    this.omission = omission;
  }

  /** Null if the window gets all its rows, or need not know of the others. */
  public @Nullable Omission omission() {
    return omission;
  }

  /** The same window over an input whose pull tells it what that leaves out. */
  public WindowNode over(PlanNode part, Omission rest) {
    return new WindowNode(part, partitioning(), calls(), rest);
  }

  public Stream<OverCall> functions() {
    return calls().stream().map(PartitionedNode::function);
  }

  /** The function whose result a field holds, unless the field comes from the input. */
  public Optional<OverCall> functionAt(int field) {
    int index = field - input().width();
    return index < 0 ? Optional.empty() : Optional.of(function(calls().get(index)));
  }

  /** Whether a result may rest on the order in which rows with equal keys arrive. */
  public boolean seesTies() {
    return functions().anyMatch(OverCall::seesTies);
  }

  @Override
  PlanNode with(RelNode other, Partitioning partitions, List<RexCall> functions) {
    return new WindowNode(other, partitions, functions, omission);
  }

  @Override
  public String describe() {
    return "Window " + partitioning().describe(input) + "functions: " + describeCalls();
  }
}
