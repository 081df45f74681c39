package org.dormer.rewriter.optimizer.rule;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.dormer.evaluator.operator.TopRows;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.FunctionProperties;
import org.dormer.rewriter.expression.FunctionProperties.Reach;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.Conjunct;
import org.dormer.rewriter.plan.FilterNode;
import org.dormer.rewriter.plan.Omission;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.RowCounts;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.Selection;
import org.dormer.rewriter.plan.Selection.Range.Count;
import org.dormer.rewriter.plan.WindowNode;
import org.dormer.rewriter.relation.BackendQuery;

/**
 * Pulls only what the results of the rows that pass a filter rest on: their partitions, or their
 * neighbors in the only partition. The backend counts the other rows, if a function needs that.
 *
 * <pre>
 * Filter(id = 7)                     Filter(id = 7)
 *   Window(a), RANK(), LAG(x)   =>     Window(a), RANK(), LAG(x)
 *     Pull(…)                            Pull(…), the rows around id = 7, and a count
 * </pre>
 */
public final class SeekMatchingRows extends Rule<FilterNode> {
  public SeekMatchingRows() {
    super(FilterNode.class);
  }

  @Override
  Optional<PlanNode> rewrite(FilterNode filter) {
    List<Conjunct> usable =
        filter.conjuncts().stream()
            .filter(conjunct -> seek(filter.input(), List.of(conjunct)).isPresent())
            .toList();
    return usable.isEmpty()
        ? Optional.empty()
        : seek(filter.input(), usable).map(input -> filter.withInput(0, input));
  }

  private static Optional<PlanNode> seek(PlanNode plan, List<Conjunct> conjuncts) {
    if (!conjuncts.stream()
        .allMatch(
            conjunct ->
                !conjunct.columns().isEmpty() && conjunct.condition().backendTest() != null)) {
      return Optional.empty();
    }
    Pushdown.Target target =
        (node, fields) ->
            node instanceof WindowNode window
                    && Collections.max(fields) < window.input().width()
                    && !window.partitioning().sort().isEmpty()
                ? seek(window, fields, conjuncts)
                : Optional.empty();
    List<Integer> fields =
        conjuncts.stream().flatMap(conjunct -> conjunct.columns().stream()).toList();
    return Pushdown.push(plan, fields, target).map(Pushdown.Result::node);
  }

  private static Optional<PlanNode> seek(
      WindowNode window, List<Integer> tested, List<Conjunct> conjuncts) {
    List<RowDemand.Key> sort = RowDemand.Key.of(window.partitioning().sort());
    if (!window.partitioning().keys().isEmpty()) {
      return Pulls.change(
              window.input(),
              window.seesTies() ? sort : sort.subList(0, 1),
              tested,
              (pull, keys, fields) ->
                  matches(pull, keys.get(0), fields, conjuncts)
                      .flatMap(
                          matches ->
                              pull.selecting(
                                  new Selection.Partitions(matches, keys, window.seesTies()))))
          .map(input -> window.withInput(0, input));
    }
    WindowReach reach = WindowReach.givenSize(window);
    RexNode before = WindowReach.lookbehind(window).orElse(null);
    RexNode after = reach.peerKeys() == 0 ? null : reach.extend(RowCounts.of(0));
    Set<Count> counts = counts(window).orElse(null);
    if (counts == null || (before == null && after == null)) {
      return Optional.empty();
    }
    Omission omission = new Omission();
    return Pulls.change(
            window.input(),
            sort,
            tested,
            (pull, keys, fields) ->
                matches(pull, keys.get(0), fields, conjuncts)
                    .flatMap(
                        matches ->
                            pull.selecting(
                                new Selection.Range(
                                    matches,
                                    keys,
                                    before,
                                    after,
                                    counts,
                                    window.seesTies(),
                                    omission))))
        .map(input -> window.over(input, omission));
  }

  /** Takes the columns of each conjunct in turn. */
  private static Optional<Selection.Matches> matches(
      BackendQueryNode pull, RowDemand.Key key, List<Integer> fields, List<Conjunct> conjuncts) {
    if (!pull.query().canBeRepeated()) {
      return Optional.empty();
    }
    List<Sql> tests = new ArrayList<>();
    int start = 0;
    for (Conjunct conjunct : conjuncts) {
      int end = start + conjunct.columns().size();
      pull.condition(fields.subList(start, end), requireNonNull(conjunct.condition().backendTest()))
          .filter(BackendQuery::uploadsNothing)
          .ifPresent(test -> tests.add(Sql.concat("(", test, ")")));
      start = end;
    }
    return tests.size() < conjuncts.size()
        ? Optional.empty()
        : pull.writer(key).map(writer -> new Selection.Matches(Sql.join(" AND ", tests), writer));
  }

  /** Empty if a function has peers of its own, whose groups would have to be counted apart. */
  private static Optional<Set<Count>> counts(WindowNode window) {
    Set<Count> counts = EnumSet.noneOf(Count.class);
    for (OverCall function : window.functions().toList()) {
      FunctionProperties properties = function.properties();
      if (function.over().orderBy().isEmpty() && properties.reach() != Reach.SIZE) {
        return Optional.empty();
      } else if (properties.rank() == TopRows.Ties.DENSE_RANK) {
        if (function.over().orderBy().size() < window.partitioning().order().size()) {
          return Optional.empty();
        }
        counts.add(Count.GROUPS_BEFORE);
      } else if (properties.reach() == Reach.POSITION || properties.reach() == Reach.SHARE) {
        counts.add(Count.ROWS_BEFORE);
      }
    }
    if (WindowReach.needsSize(window)) {
      counts.add(Count.ALL_ROWS);
    }
    return Optional.of(counts);
  }
}
