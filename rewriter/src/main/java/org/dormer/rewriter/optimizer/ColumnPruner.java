package org.dormer.rewriter.optimizer;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.plan.Fields;
import org.dormer.rewriter.plan.LeafNode;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.Rex;
import org.dormer.rewriter.plan.UnaryNode;
import org.dormer.rewriter.plan.UnionNode;

/** Drops each field as soon as nothing above needs it, and the work that only made such fields. */
final class ColumnPruner {
  private ColumnPruner() {}

  /** A node that gives only these fields, in their order. */
  static PlanNode prune(PlanNode node, ImmutableBitSet wanted) {
    if (node instanceof LeafNode leaf) {
      return leaf.only(wanted);
    } else if (node instanceof ProjectNode project) {
      List<RexNode> values = Fields.pick(project.getProjects(), wanted);
      ImmutableBitSet read = Rex.fields(values);
      return ProjectNode.of(
          prune(project.input(), read),
          values.stream().map(value -> Rex.remap(value, read::indexOf)).toList());
    } else if (node instanceof UnionNode union) {
      return new UnionNode(
          union.getInputs().stream().map(input -> prune(PlanNode.of(input), wanted)).toList(),
          Fields.pick(union.columns(), wanted));
    } else if (node instanceof UnaryNode unary && !unary.calls().isEmpty()) {
      int width = unary.input().width();
      ImmutableBitSet calls = wanted.except(ImmutableBitSet.range(width)).shift(-width);
      if (calls.cardinality() < unary.calls().size()) {
        ImmutableBitSet kept = ImmutableBitSet.range(width, width + calls.cardinality());
        return prune(
            unary.keeping(Fields.pick(unary.calls(), calls)),
            wanted.intersect(ImmutableBitSet.range(width)).union(kept));
      }
    }
    return pruneInputs(node, wanted);
  }

  private static PlanNode pruneInputs(PlanNode node, ImmutableBitSet wanted) {
    ImmutableBitSet needed = wanted.union(node.reads());
    List<RelNode> inputs = new ArrayList<>();
    int start = 0;
    for (RelNode input : node.getInputs()) {
      int end = start + input.getRowType().getFieldCount();
      inputs.add(
          prune(
              PlanNode.of(input),
              needed.intersect(ImmutableBitSet.range(start, end)).shift(-start)));
      start = end;
    }
    return ProjectNode.picking(
        node.remap(inputs, needed::indexOf),
        wanted.asList().stream().map(needed::indexOf).toList());
  }
}
