package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;

/** Gives each row once for each level of a ROLLUP, with the number of that level. */
public final class RepeatNode extends UnaryNode {
  private final int times;

  RepeatNode(RelNode input, RexCall level, int times) {
    super(input, List.of(level));
    this.times = times;
  }

  public int times() {
    return times;
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new RepeatNode(inputs.get(0), calls().get(0), times);
  }

  @Override
  public String describe() {
    return "Repeat for ROLLUP levels: " + times;
  }
}
