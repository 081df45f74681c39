package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.expression.OverCall;

/**
 * A node that sorts its input by partition and order, and computes functions over each partition.
 */
public abstract class PartitionedNode extends UnaryNode {
  private final Partitioning partitioning;

  PartitionedNode(RelNode input, Partitioning partitioning, List<RexCall> calls) {
    super(input, calls);
    this.partitioning = partitioning;
  }

  public final Partitioning partitioning() {
    return partitioning;
  }

  /** What the binder knows of one of the calls. */
  public static OverCall function(RexCall call) {
    return (OverCall) Rex.term(call);
  }

  abstract PlanNode with(RelNode other, Partitioning partitions, List<RexCall> functions);

  @Override
  public final PlanNode keeping(List<RexCall> some) {
    return with(input, partitioning, some);
  }

  @Override
  public final ImmutableBitSet reads() {
    return super.reads().union(partitioning.fields());
  }

  @Override
  public final PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return with(inputs.get(0), partitioning.remap(fields), Rex.remapCalls(calls(), fields));
  }
}
