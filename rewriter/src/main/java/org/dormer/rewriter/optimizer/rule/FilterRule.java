package org.dormer.rewriter.optimizer.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.dormer.rewriter.plan.Conjunct;
import org.dormer.rewriter.plan.FilterNode;
import org.dormer.rewriter.plan.PlanNode;
import org.jspecify.annotations.Nullable;

/** A rule that takes each conjunct of a filter in turn, and may move it into the filter's input. */
abstract class FilterRule extends Rule<FilterNode> {
  /**
   * What has become of a conjunct.
   *
   * @param left what the filter must still test, if anything
   */
  record Pushed(PlanNode input, @Nullable Conjunct left) {}

  FilterRule() {
    super(FilterNode.class);
  }

  /** Empty to leave the conjunct as it is. It has at least one column. */
  abstract Optional<Pushed> push(Conjunct conjunct, PlanNode input);

  @Override
  final Optional<PlanNode> rewrite(FilterNode filter) {
    PlanNode input = filter.input();
    List<Conjunct> left = new ArrayList<>();
    boolean changed = false;
    for (Conjunct conjunct : filter.conjuncts()) {
      Optional<Pushed> pushed =
          conjunct.columns().isEmpty() ? Optional.empty() : push(conjunct, input);
      Pushed outcome = pushed.orElse(new Pushed(input, conjunct));
      input = outcome.input();
      Stream.ofNullable(outcome.left()).forEach(left::add);
      changed |= pushed.isPresent();
    }
    return changed ? Optional.of(FilterNode.of(input, left)) : Optional.empty();
  }
}
