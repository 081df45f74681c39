package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.relation.CorrelatedRows;

/**
 * Runs its second input once for each distinct row of its first. The second reads that row within
 * the SQL that it sends, and not through Calcite's correlation variables.
 */
public final class CorrelateNode extends BiRel implements PlanNode {
  private final CorrelatedRows current;

  CorrelateNode(RelNode outer, RelNode inner, CorrelatedRows current) {
    super(outer.getCluster(), outer.getTraitSet(), outer, inner);
    this.current = current;
  }

  public CorrelatedRows current() {
    return current;
  }

  @Override
  public ImmutableBitSet reads() {
    return ImmutableBitSet.range(input(0).width());
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new CorrelateNode(inputs.get(0), inputs.get(1), current);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return remap(inputs, field -> field);
  }

  @Override
  protected RelDataType deriveRowType() {
    return Fields.extending(List.of(left, right), List.of());
  }

  @Override
  public String describe() {
    return "Correlate the second input for each: " + Fields.list(current.columns());
  }
}
