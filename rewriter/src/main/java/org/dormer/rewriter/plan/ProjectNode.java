package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** Gives one field for each expression, which Dormer computes row by row. */
public final class ProjectNode extends org.apache.calcite.rel.core.Project implements PlanNode {
  private ProjectNode(RelNode input, List<RexNode> expressions, RelDataType type) {
    super(input.getCluster(), input.getTraitSet(), List.of(), input, expressions, type, Set.of());
  }

  /** The input itself if the expressions are just its fields. */
  public static PlanNode of(PlanNode input, List<RexNode> expressions) {
    if (input instanceof ProjectNode below && below.onlyPicks()) {
      IntUnaryOperator source = field -> Rex.asField(below.getProjects().get(field)).orElseThrow();
      return of(
          below.input(), expressions.stream().map(value -> Rex.remap(value, source)).toList());
    }
    return RexUtil.isIdentity(expressions, input.getRowType())
        ? input
        : new ProjectNode(input, expressions, Fields.computed(input, expressions));
  }

  public static PlanNode picking(PlanNode input, List<Integer> fields) {
    return of(input, fields.stream().map(field -> Rex.field(input, field)).toList());
  }

  private boolean onlyPicks() {
    return exps.stream().allMatch(RexInputRef.class::isInstance);
  }

  @Override
  public ImmutableBitSet reads() {
    return Rex.fields(exps);
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new ProjectNode(
        inputs.get(0), exps.stream().map(value -> Rex.remap(value, fields)).toList(), getRowType());
  }

  @Override
  public ProjectNode copy(
      RelTraitSet traits, RelNode other, List<RexNode> expressions, RelDataType type) {
    return new ProjectNode(other, expressions, type);
  }

  /** Calcite would also insist that the names differ. */
  @Override
  public boolean isValid(Litmus litmus, RelNode.@Nullable Context context) {
    return RexUtil.compatibleTypes(exps, getRowType(), litmus);
  }

  @Override
  public String describe() {
    return onlyPicks()
        ? ""
        : "Project values: "
            + Fields.list(
                exps.stream().filter(RexCall.class::isInstance).map(Rex::describe).toList());
  }
}
