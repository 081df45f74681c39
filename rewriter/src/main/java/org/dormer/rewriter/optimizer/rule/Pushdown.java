package org.dormer.rewriter.optimizer.rule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.plan.DistinctNode;
import org.dormer.rewriter.plan.Fields;
import org.dormer.rewriter.plan.FilterNode;
import org.dormer.rewriter.plan.JoinNode;
import org.dormer.rewriter.plan.PartitionedNode;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.RemoteProjectNode;
import org.dormer.rewriter.plan.RemoteRankNode;
import org.dormer.rewriter.plan.Rex;
import org.dormer.rewriter.plan.SortNode;
import org.dormer.rewriter.plan.UnionNode;

/**
 * Carries a condition on some fields down a plan, to where it can drop rows sooner. The condition
 * must keep or drop equal values alike, so that it crosses a window only by dropping whole
 * partitions.
 */
final class Pushdown {
  /** Applies the condition at a node, if that is the kind of place for it. */
  @FunctionalInterface
  interface Target {
    Optional<PlanNode> apply(PlanNode node, List<Integer> fields);
  }

  /**
   * A plan with the condition in it.
   *
   * @param everywhere whether each branch of a union has taken it too
   */
  record Result(PlanNode node, boolean everywhere) {}

  /** The place of some fields in one input of a node. */
  record Source(int input, List<Integer> fields) {}

  private Pushdown() {}

  /** Empty if the condition reaches no target. */
  static Optional<Result> push(PlanNode node, List<Integer> fields, Target target) {
    Optional<PlanNode> applied = target.apply(node, fields);
    if (applied.isPresent()) {
      return Optional.of(new Result(applied.get(), true));
    }
    List<RelNode> inputs = new ArrayList<>(node.getInputs());
    List<Source> sources = sources(node, fields);
    int reached = 0;
    boolean everywhere = true;
    for (Source source : sources) {
      Optional<Result> below = push(node.input(source.input()), source.fields(), target);
      if (below.isPresent()) {
        inputs.set(source.input(), below.get().node());
        everywhere &= below.get().everywhere();
        reached++;
      }
    }
    return reached == 0
        ? Optional.empty()
        : Optional.of(
            new Result(
                node.remap(inputs, field -> field), everywhere && reached == sources.size()));
  }

  /**
   * The inputs in which dropping rows by these fields is the same as dropping them from the node.
   */
  static List<Source> sources(PlanNode node, List<Integer> fields) {
    if (node instanceof ProjectNode project) {
      List<Integer> below =
          Fields.pick(project.getProjects(), fields).stream()
              .flatMap(value -> Rex.asField(value).stream().boxed())
              .toList();
      return below.size() == fields.size() ? List.of(new Source(0, below)) : List.of();
    } else if (node instanceof JoinNode join) {
      int side = join.sideOf(fields.get(0));
      // A condition after an outer join sees the NULLs that it adds.
      return fields.stream().allMatch(field -> join.sideOf(field) == side)
              && !(join.isOuter() && side == 1)
          ? List.of(new Source(side, fields.stream().map(join::inSide).toList()))
          : List.of();
    } else if (node instanceof UnionNode union) {
      return fields.stream().allMatch(union::isUniform)
          ? IntStream.range(0, union.getInputs().size())
              .mapToObj(input -> new Source(input, fields))
              .toList()
          : List.of();
    }
    return passesOn(node, fields) ? List.of(new Source(0, fields)) : List.of();
  }

  private static boolean passesOn(PlanNode node, List<Integer> fields) {
    if (node instanceof PartitionedNode partitioned) {
      return partitioned.partitioning().constants().contains(ImmutableBitSet.of(fields));
    } else if (node instanceof RemoteProjectNode || node instanceof RemoteRankNode) {
      return Collections.max(fields) < node.input().width();
    }
    return node instanceof FilterNode
        || node instanceof DistinctNode
        || (node instanceof SortNode sort && sort.fetch == null);
  }
}
