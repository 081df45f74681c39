package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.evaluator.operator.TopRows;

/**
 * Drops, without sorting, most of the rows that do not rank within a count in their partition. The
 * others keep their order.
 */
public final class TopPerPartitionNode extends UnaryNode {
  private final Partitioning partitioning;
  private final TopRows.Ties rank;
  private final RexNode count;

  public TopPerPartitionNode(
      RelNode input, Partitioning partitioning, TopRows.Ties rank, RexNode count) {
    super(input, List.of());
    this.partitioning = partitioning;
    this.rank = rank;
    this.count = count;
  }

  public Partitioning partitioning() {
    return partitioning;
  }

  public TopRows.Ties rank() {
    return rank;
  }

  public RexNode count() {
    return count;
  }

  @Override
  public ImmutableBitSet reads() {
    return partitioning.fields();
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new TopPerPartitionNode(inputs.get(0), partitioning.remap(fields), rank, count);
  }

  @Override
  public String describe() {
    return "TopPerPartition "
        + partitioning.describe(input)
        + "keeping: "
        + rank
        + " <= "
        + Rex.describe(count);
  }
}
