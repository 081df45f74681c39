package org.dormer.rewriter.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Sorts rows stably. With a {@code fetch}, it gives only so many. */
public final class SortNode extends org.apache.calcite.rel.core.Sort implements PlanNode {
  public SortNode(RelNode input, List<RelFieldCollation> keys, @Nullable RexNode fetch) {
    super(
        input.getCluster(),
        input.getTraitSet(),
        input,
        RelCollations.of(distinct(keys)),
        null,
        fetch);
  }

  /** A field that is sorted by twice decides nothing the second time. */
  private static List<RelFieldCollation> distinct(List<RelFieldCollation> keys) {
    Set<Integer> seen = new HashSet<>();
    return keys.stream().filter(key -> seen.add(key.getFieldIndex())).toList();
  }

  public List<RelFieldCollation> keys() {
    return collation.getFieldCollations();
  }

  /** Calcite's own would insist on giving a text one of its collations. */
  @Override
  public List<RexNode> getSortExps() {
    return collation.getKeys().stream().map(field -> Rex.field(input, field)).toList();
  }

  @Override
  public ImmutableBitSet reads() {
    return ImmutableBitSet.of(collation.getKeys());
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new SortNode(inputs.get(0), Collations.remap(keys(), fields), fetch);
  }

  @Override
  public SortNode copy(
      RelTraitSet traits,
      RelNode other,
      RelCollation order,
      @Nullable RexNode noOffset,
      @Nullable RexNode count) {
    return new SortNode(other, order.getFieldCollations(), count);
  }

  @Override
  public String describe() {
    return "Sort order: "
        + Collations.describe(input, keys())
        + (fetch == null ? "" : "; keeping: " + Rex.describe(fetch));
  }
}
