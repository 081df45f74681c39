package org.dormer.rewriter.optimizer.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.plan.Partitioning;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.Rex;
import org.dormer.rewriter.plan.WindowNode;

/**
 * Lets two windows share one sort, if they have the same partitions and one order begins the other.
 *
 * <pre>
 * Window(p; a, b)              Window(p; a, b), with the functions of both
 *   …                   =>       …
 *     Window(p; a)
 * </pre>
 */
public final class MergeWindows extends Rule<WindowNode> {
  public MergeWindows() {
    super(WindowNode.class);
  }

  @Override
  Optional<PlanNode> rewrite(WindowNode top) {
    List<WindowNode> between = new ArrayList<>();
    PlanNode next = top.input();
    while (next instanceof WindowNode window && !reads(top, window) && !canShareSort(top, window)) {
      between.add(0, window);
      next = window.input();
    }
    return next instanceof WindowNode match
            && !reads(top, match)
            && between.stream().noneMatch(window -> reads(window, match))
            && keepsTies(top, between, match)
        ? Optional.of(merge(top, between, match))
        : Optional.empty();
  }

  private static boolean canShareSort(WindowNode one, WindowNode other) {
    Partitioning first = one.partitioning();
    Partitioning second = other.partitioning();
    int common = Math.min(first.order().size(), second.order().size());
    return Set.copyOf(first.keys()).equals(Set.copyOf(second.keys()))
        && first.order().subList(0, common).equals(second.order().subList(0, common));
  }

  private static boolean reads(WindowNode above, WindowNode below) {
    return above.reads().intersects(ImmutableBitSet.range(below.input().width(), below.width()));
  }

  /** The order of ties must not change: neither for a function that sees it, nor in the result. */
  private static boolean keepsTies(WindowNode top, List<WindowNode> between, WindowNode match) {
    return between.isEmpty()
        ? !(match.seesTies() && sortsLonger(top, match))
        : !sortsLonger(match, top)
            && !match.seesTies()
            && between.stream().noneMatch(WindowNode::seesTies);
  }

  private static boolean sortsLonger(WindowNode one, WindowNode other) {
    return one.partitioning().order().size() > other.partitioning().order().size();
  }

  /**
   * The fields of {@code match} move behind those of the windows between, and are then put back.
   */
  private static PlanNode merge(WindowNode top, List<WindowNode> between, WindowNode match) {
    int start = match.input().width();
    int moved = match.calls().size();
    int end = top.input().width();
    IntUnaryOperator place =
        field ->
            field < start || field >= end
                ? field
                : field < start + moved ? field + end - start - moved : field - moved;
    PlanNode rest = match.input();
    for (WindowNode window : between) {
      rest = window.remap(List.of(rest), place);
    }
    Partitioning own = top.partitioning().remap(place);
    Partitioning both =
        new Partitioning(
            own.keys(),
            sortsLonger(match, top) ? match.partitioning().order() : own.order(),
            own.constants().intersect(match.partitioning().constants()));
    Stream<RexCall> calls = top.calls().stream().map(call -> (RexCall) Rex.remap(call, place));
    return ProjectNode.picking(
        new WindowNode(rest, both, Stream.concat(match.calls().stream(), calls).toList()),
        IntStream.range(0, top.width()).map(place).boxed().toList());
  }
}
