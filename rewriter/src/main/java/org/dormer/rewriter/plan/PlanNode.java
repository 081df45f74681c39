package org.dormer.rewriter.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.backend.Sql;

/**
 * A node of a plan. Unless its class says otherwise, a node gives the fields of its inputs, and
 * then any that it adds.
 */
public interface PlanNode extends RelNode {
  /** The fields of its inputs, taken as one row, that the node itself needs. */
  ImmutableBitSet reads();

  /**
   * The same node over other inputs.
   *
   * @param fields gives the new place of a field of the inputs, or -1 if it is gone
   */
  PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields);

  /** The node's line in EXPLAIN; empty if it does nothing worth showing. */
  String describe();

  /** The SQL that the node sends, which may have placeholders. */
  default List<Sql> texts() {
    return List.of();
  }

  /** While rules are applied, Calcite keeps each input in a wrapper. */
  static PlanNode of(RelNode node) {
    return (PlanNode) node.stripped();
  }

  default PlanNode input() {
    return input(0);
  }

  default PlanNode input(int index) {
    return of(getInput(index));
  }

  default int width() {
    return getRowType().getFieldCount();
  }

  /** The same node over an input that has the same fields. */
  default PlanNode withInput(int index, RelNode input) {
    List<RelNode> inputs = new ArrayList<>(getInputs());
    inputs.set(index, input);
    return remap(inputs, field -> field);
  }
}
