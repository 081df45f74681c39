package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;

/** The rows of its inputs, one after another. Each input has one field for each column. */
public final class UnionNode extends org.apache.calcite.rel.core.Union implements PlanNode {
  private final List<Term> columns;

  public UnionNode(List<? extends RelNode> inputs, List<Term> columns) {
    super(inputs.get(0).getCluster(), inputs.get(0).getTraitSet(), List.copyOf(inputs), true);
    this.columns = columns;
  }

  public List<Term> columns() {
    return columns;
  }

  /** Whether a field compares in each input as it does here. */
  public boolean isUniform(int field) {
    return columns.get(field) instanceof SubqueryColumn column
        && !column.origins().isEmpty()
        && PlanContext.of(this).semantics().relations().areAlike(column.origins());
  }

  @Override
  public ImmutableBitSet reads() {
    return ImmutableBitSet.of();
  }

  @Override
  public PlanNode remap(List<RelNode> others, IntUnaryOperator fields) {
    return new UnionNode(others, columns);
  }

  @Override
  public UnionNode copy(RelTraitSet traits, List<RelNode> others, boolean keepsDuplicates) {
    return new UnionNode(others, columns);
  }

  @Override
  protected RelDataType deriveRowType() {
    return Fields.of(columns);
  }

  @Override
  public String describe() {
    return "Union columns: " + Fields.list(columns);
  }
}
