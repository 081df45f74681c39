package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.util.ImmutableBitSet;

/** A node of Dormer's own with one input. It adds a field for each of its calls. */
public abstract class UnaryNode extends SingleRel implements PlanNode {
  private final List<RexCall> calls;

  UnaryNode(RelNode input, List<RexCall> calls) {
    super(input.getCluster(), input.getTraitSet(), input);
    this.calls = List.copyOf(calls);
  }

  public final List<RexCall> calls() {
    return calls;
  }

  /** A node with the same rows, which adds only some of these calls. */
  public PlanNode keeping(List<RexCall> some) {
    return this;
  }

  @Override
  public ImmutableBitSet reads() {
    return Rex.fields(calls);
  }

  @Override
  public final RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return remap(inputs, field -> field);
  }

  @Override
  protected final RelDataType deriveRowType() {
    return calls.isEmpty() ? input.getRowType() : Fields.extending(List.of(input), calls);
  }

  final String describeCalls() {
    return Fields.list(calls.stream().map(Rex::describe).toList());
  }
}
