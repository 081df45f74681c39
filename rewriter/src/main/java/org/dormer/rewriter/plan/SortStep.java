package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Sort;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.rewriter.term.Order;
import org.dormer.rewriter.term.Term;
import org.jspecify.annotations.Nullable;

/** Sorts rows; with a slice, only as many as that slice reaches. */
final class SortStep extends UnaryStep {
  private final List<Order> order;
  private final @Nullable Slice top;

  SortStep(RelNode input, List<Order> order, @Nullable Slice top) {
    super(input, List.of());
    this.order = order;
    this.top = top;
  }

  List<Order> order() {
    return order;
  }

  boolean sortsEverything() {
    return top == null;
  }

  @Override
  UnaryStep over(RelNode other) {
    return new SortStep(other, order, top);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    List<Term> needed = Layout.union(wanted, order.stream().map(Order::key).toList());
    Layout layout = new Layout(needed, run);
    Rows input = source().open(needed, run);
    List<SortKey> keys = layout.sortKeys(order);
    return layout.project(
        top == null
            ? new Sort(input, keys, run.workspace())
            : Sort.top(input, keys, top.range(run).end(), run.workspace()),
        wanted);
  }

  @Override
  String details() {
    return "order: " + list(order) + (top == null ? "" : "; keeping only the first rows");
  }
}
