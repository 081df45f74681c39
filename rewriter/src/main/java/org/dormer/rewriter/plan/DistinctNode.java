package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Keeps the first row of each key, in the order in which they come. */
public final class DistinctNode extends UnaryNode {
  private final List<Integer> keys;

  DistinctNode(RelNode input, List<Integer> keys) {
    super(input, List.of());
    this.keys = keys;
  }

  public List<Integer> keys() {
    return keys;
  }

  @Override
  public ImmutableBitSet reads() {
    return ImmutableBitSet.of(keys);
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new DistinctNode(inputs.get(0), Fields.remap(keys, fields));
  }

  @Override
  public String describe() {
    return "Distinct keys: " + Fields.names(input, keys);
  }
}
