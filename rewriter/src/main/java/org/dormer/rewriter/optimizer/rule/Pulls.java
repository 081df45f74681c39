package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.RowDemand;

/** Finds the pull that gives a node its rows, if only projections stand between. */
final class Pulls {
  /** Changes a pull, in which the keys and the fields have these places. */
  @FunctionalInterface
  interface Change {
    Optional<PlanNode> apply(BackendQueryNode pull, List<RowDemand.Key> keys, List<Integer> fields);
  }

  private Pulls() {}

  /** Empty if there is no such pull, or if a key or a field is computed above it. */
  static Optional<PlanNode> change(
      PlanNode node, List<RowDemand.Key> keys, List<Integer> fields, Change change) {
    if (node instanceof ProjectNode project) {
      return Pushdown.sources(project, fields).stream()
          .findAny()
          .flatMap(
              source ->
                  RowDemand.Key.below(keys, project)
                      .flatMap(below -> change(project.input(), below, source.fields(), change)))
          .map(input -> project.withInput(0, input));
    }
    return node instanceof BackendQueryNode pull
        ? change.apply(pull, keys, fields)
        : Optional.empty();
  }
}
