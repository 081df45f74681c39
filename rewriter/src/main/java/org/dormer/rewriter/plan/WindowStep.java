package org.dormer.rewriter.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.window.Bound;
import org.dormer.evaluator.window.Window;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Term;

/** Sorts once, and adds the results of the window functions that can use that order. */
final class WindowStep extends UnaryStep {
  private final List<Term> partitionBy;
  private final List<Order> orderBy;
  private final List<OverCall> calls;

  WindowStep(RelNode input, List<OverCall> calls) {
    super(input, calls);
    this.calls = calls;
    this.partitionBy = calls.get(0).over().partitionBy();
    this.orderBy =
        calls.stream()
            .map(call -> call.over().orderBy())
            .max(Comparator.comparingInt(List::size))
            .orElseThrow();
  }

  List<OverCall> calls() {
    return calls;
  }

  /**
   * Whether one sort serves both: they have the same partitions, and one order begins the other.
   */
  boolean canShareSort(WindowStep other) {
    return Set.copyOf(partitionBy).equals(Set.copyOf(other.partitionBy))
        && (startsWith(orderBy, other.orderBy) || startsWith(other.orderBy, orderBy));
  }

  /** Whether a result may rest on the order in which rows with equal keys arrive. */
  boolean seesTies() {
    return calls.stream().anyMatch(OverCall::seesTies);
  }

  boolean hasLongerSortThan(WindowStep other) {
    return orderBy.size() > other.orderBy.size();
  }

  /** Whether these functions need the results of another step's. */
  boolean reads(WindowStep other) {
    return calls.stream()
        .anyMatch(
            call ->
                Layout.sources(call.inputs(), List.of()).stream().anyMatch(other.calls::contains));
  }

  /** The input that the first rows of the output rest on, if that may be less than all of it. */
  Optional<FirstRowsPull.Wish> needsForFirst(Slice slice) {
    Optional<List<Order>> peerKeys =
        calls.stream()
            .filter(call -> !call.name().equals("ROW_NUMBER"))
            .map(call -> call.over().orderBy())
            .min(Comparator.comparingInt(List::size));
    if (!partitionBy.isEmpty()
        || peerKeys.filter(List::isEmpty).isPresent()
        || !calls.stream().allMatch(OverCall::mayStopAtPeers)) {
      return Optional.empty();
    }
    ToLongFunction<Run> count =
        run ->
            calls.stream().allMatch(call -> stopsAtPeers(call, run))
                ? slice.range(run).end()
                : Long.MAX_VALUE;
    return Optional.of(new FirstRowsPull.Wish(orderBy, count, peerKeys.orElse(List.of())));
  }

  /** The same over a pull that has ties in the order in which pages of these rows have them. */
  Optional<Step> overSortedPull(Pull pull) {
    return partitionBy.isEmpty()
        ? FirstRowsPull.inIndexOrder(pull, orderBy).map(this::over)
        : Optional.empty();
  }

  private boolean stopsAtPeers(OverCall call, Run run) {
    Bound end = call.over().frame().apply(new Layout(source().terms(), run)).end();
    return end instanceof Bound.CurrentRow
        || (end instanceof Bound.Offset offset && offset.distance() <= 0);
  }

  /** Whether the rows come out in this order. */
  boolean delivers(List<Order> order) {
    Stream<Order> partitions = partitionBy.stream().map(Order::ascending);
    return startsWith(Stream.concat(partitions, orderBy.stream()).toList(), order)
        || (partitionBy.isEmpty() && order.stream().allMatch(this::isRisingRank));
  }

  private boolean isRisingRank(Order order) {
    return !order.descending()
        && calls.stream().anyMatch(call -> call == order.key() && TopStep.isRanking(call));
  }

  private static boolean startsWith(List<Order> order, List<Order> prefix) {
    return prefix.size() <= order.size() && order.subList(0, prefix.size()).equals(prefix);
  }

  @Override
  UnaryStep over(RelNode other) {
    return new WindowStep(other, calls);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    List<Term> kept = wanted.stream().filter(term -> !calls.contains(term)).distinct().toList();
    List<Term> inputs = calls.stream().flatMap(call -> call.inputs().stream()).toList();
    List<Term> needed = Layout.union(kept, Layout.sources(inputs, source().terms()));
    Layout layout = new Layout(needed, run);
    Rows rows =
        new Window(
            source().open(needed, run),
            layout.indexes(partitionBy),
            layout.sortKeys(orderBy),
            calls.stream().map(call -> call.bind(layout)).toList(),
            layout.indexes(kept),
            run.workspace());
    return new Layout(Layout.union(kept, calls), run).project(rows, wanted);
  }

  @Override
  String details() {
    return (partitionBy.isEmpty() ? "" : "partition: " + list(partitionBy) + "; ")
        + (orderBy.isEmpty() ? "" : "order: " + list(orderBy) + "; ")
        + "functions: "
        + list(calls);
  }
}
