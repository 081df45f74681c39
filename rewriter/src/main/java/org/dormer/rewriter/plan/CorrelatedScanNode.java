package org.dormer.rewriter.plan;

import org.apache.calcite.plan.RelOptCluster;
import org.dormer.rewriter.relation.CorrelatedRows;

/** Reads the rows that a correlation or a recursion provides at the moment. */
public final class CorrelatedScanNode extends LeafNode {
  private final CorrelatedRows rows;

  CorrelatedScanNode(RelOptCluster cluster, CorrelatedRows rows) {
    super(cluster, rows.columns());
    this.rows = rows;
  }

  public CorrelatedRows rows() {
    return rows;
  }

  @Override
  public String describe() {
    return "CorrelatedScan values: " + Fields.list(columns());
  }
}
