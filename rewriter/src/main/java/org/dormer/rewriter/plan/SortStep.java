package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Sort;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;
import org.jspecify.annotations.Nullable;

/** Sorts rows; with a count, only as many as that. */
final class SortStep extends UnaryStep {
  private final List<Order> order;
  private final @Nullable ToLongFunction<Run> top;

  SortStep(RelNode input, List<Order> order, @Nullable ToLongFunction<Run> top) {
    super(input, List.of());
    this.order = order;
    this.top = top;
  }

  List<Order> order() {
    return order;
  }

  SortStep keeping(@Nullable ToLongFunction<Run> count) {
    return new SortStep(source(), order, count);
  }

  /** The same over a pull that the backend sorts, if that spares rows or decides ties. */
  Optional<Step> overSortedPull(Pull pull) {
    return (top == null
            ? FirstRowsPull.inIndexOrder(pull, order)
            : pull.first(new FirstRowsPull.Wish(order, top, List.of())))
        .map(this::over);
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
            : Sort.top(input, keys, top.applyAsLong(run), run.workspace()),
        wanted);
  }

  @Override
  String details() {
    return "order: " + list(order) + (top == null ? "" : "; keeping only the first rows");
  }
}
