package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.expression.Term;

/** A node that reads no other. Each of its fields holds a term. */
public abstract class LeafNode extends AbstractRelNode implements PlanNode {
  private final List<Term> columns;

  LeafNode(RelOptCluster cluster, List<Term> columns) {
    super(cluster, cluster.traitSet());
    this.columns = List.copyOf(columns);
    this.rowType = Fields.of(columns);
  }

  public final List<Term> columns() {
    return columns;
  }

  /** A node that gives only these fields, and reads no more than it must for them. */
  public PlanNode only(ImmutableBitSet fields) {
    return ProjectNode.picking(this, fields.asList());
  }

  @Override
  public final ImmutableBitSet reads() {
    return ImmutableBitSet.of();
  }

  @Override
  public final PlanNode remap(List<RelNode> none, IntUnaryOperator fields) {
    return this;
  }

  @Override
  public final RelWriter explainTerms(RelWriter writer) {
    return writer.item("id", getId());
  }
}
