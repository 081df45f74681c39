package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;

/**
 * Gives the first row of each partition, with aggregates over all its rows. MySQL and SQLite let a
 * query read any column of that row, which Calcite's own aggregate cannot say.
 */
public final class AggregateNode extends PartitionedNode {
  AggregateNode(RelNode input, Partitioning partitioning, List<RexCall> calls) {
    super(input, partitioning, calls);
  }

  @Override
  PlanNode with(RelNode other, Partitioning partitions, List<RexCall> functions) {
    return new AggregateNode(other, partitions, functions);
  }

  @Override
  public String describe() {
    return "Aggregate "
        + partitioning().describe(input)
        + "functions: "
        + (calls().isEmpty() ? "none" : describeCalls());
  }
}
