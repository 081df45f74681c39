package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;

/** Adds a constant to each row, and gives one row of NULLs if there is none. */
public final class PadNode extends UnaryNode {
  PadNode(RelNode input, List<RexCall> markers) {
    super(input, markers);
  }

  @Override
  public PlanNode keeping(List<RexCall> some) {
    return new PadNode(input, some);
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new PadNode(inputs.get(0), calls());
  }

  @Override
  public String describe() {
    return "Pad to at least one row";
  }
}
