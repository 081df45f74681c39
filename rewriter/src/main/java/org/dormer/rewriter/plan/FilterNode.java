package org.dormer.rewriter.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Keeps the rows that meet some conditions. Each is tested only where those before it hold. */
public final class FilterNode extends org.apache.calcite.rel.core.Filter implements PlanNode {
  private FilterNode(RelNode input, RexNode condition) {
    super(input.getCluster(), input.getTraitSet(), input, condition);
  }

  /** The input itself if there are no conditions. */
  public static PlanNode of(PlanNode input, List<Conjunct> conjuncts) {
    return conjuncts.isEmpty()
        ? input
        : new FilterNode(
            input, Rex.and(conjuncts.stream().map(each -> each.toRex(input)).toList()));
  }

  public List<Conjunct> conjuncts() {
    return RelOptUtil.conjunctions(condition).stream().map(Conjunct::from).toList();
  }

  @Override
  public ImmutableBitSet reads() {
    return Rex.fields(List.of(condition));
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new FilterNode(inputs.get(0), Rex.remap(condition, fields));
  }

  @Override
  public FilterNode copy(RelTraitSet traits, RelNode other, RexNode test) {
    return new FilterNode(other, test);
  }

  @Override
  public String describe() {
    return "Filter condition: "
        + conjuncts().stream().map(each -> each.condition().description()).collect(joining("; "));
  }
}
