package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.plan.Collations;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.WindowNode;
import org.jspecify.annotations.Nullable;

/** Tells which sort keys are the same, though they are different fields of different nodes. */
final class SortKeys {
  /** A field of the node that made its values, and the collation by which it has become a key. */
  private record Origin(PlanNode node, int field, @Nullable String collation) {}

  private SortKeys() {}

  /** How many leading keys of two orders of one node's rows are the same. */
  static int commonPrefix(PlanNode node, List<RowDemand.Key> one, List<RowDemand.Key> other) {
    int length = 0;
    while (length < Math.min(one.size(), other.size())
        && one.get(length)
            .field()
            .withFieldIndex(0)
            .equals(other.get(length).field().withFieldIndex(0))
        && haveSameValues(node, one.get(length), other.get(length))) {
      length++;
    }
    return length;
  }

  /** Whether one of some keys of a node's rows has the values of this key, in either direction. */
  static boolean isAmong(PlanNode node, RowDemand.Key key, List<RowDemand.Key> keys) {
    return keys.stream().anyMatch(other -> haveSameValues(node, key, other));
  }

  private static boolean haveSameValues(PlanNode node, RowDemand.Key one, RowDemand.Key other) {
    return origin(node, one).equals(origin(node, other));
  }

  private static Origin origin(PlanNode node, RowDemand.Key key) {
    Origin own = new Origin(node, key.index(), key.collation());
    if (node instanceof ProjectNode project) {
      return key.below(project).map(below -> origin(project.input(), below)).orElse(own);
    }
    return node.getInputs().size() == 1 && key.index() < node.input().width()
        ? origin(node.input(), key)
        : own;
  }

  /**
   * The function whose result a key is, if that never falls from one row of a window to the next.
   */
  static Optional<OverCall> risingRank(WindowNode window, RowDemand.Key key) {
    return window
        .functionAt(key.index())
        .filter(call -> call.properties().rank() != null && key.collation() == null)
        .filter(
            call ->
                window.partitioning().keys().isEmpty() && !Collations.isDescending(key.field()));
  }
}
