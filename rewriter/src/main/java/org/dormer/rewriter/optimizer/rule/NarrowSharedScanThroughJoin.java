package org.dormer.rewriter.optimizer.rule;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.plan.FilterNode;
import org.dormer.rewriter.plan.JoinNode;
import org.dormer.rewriter.plan.PlanContext;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.SharedScanNode;
import org.dormer.rewriter.plan.UnionNode;
import org.dormer.rewriter.relation.RowSource;

/**
 * Carries a condition across the equality of a join, to a scan of shared rows. Those cannot be
 * narrowed by a lookup, since they are computed once, and perhaps before its values are known.
 *
 * <pre>
 * Join(a.p = b.p)                      Join(a.p = b.p)
 *   Filter(a.p = 7)             =>       Filter(a.p = 7)
 *     …                                    …
 *   SharedScan(w) as b                   SharedScan(w) as b, which needs p = 7
 * </pre>
 */
public final class NarrowSharedScanThroughJoin extends Rule<JoinNode> {
  public NarrowSharedScanThroughJoin() {
    super(JoinNode.class);
  }

  @Override
  Optional<PlanNode> rewrite(JoinNode join) {
    for (JoinNode.Match match : join.matches()) {
      if (match.partner() < 0) {
        continue;
      }
      int side = join.sideOf(match.column());
      for (Condition condition : conditionsOn(join.input(1 - side), join.inSide(match.partner()))) {
        Optional<PlanNode> noted =
            NarrowSharedScan.note(condition, join.input(side), join.inSide(match.column()));
        if (noted.isPresent() && areAlike(match.terms(), join)) {
          return Optional.of(join.withInput(side, noted.get()));
        }
      }
    }
    return Optional.empty();
  }

  /** Conditions that a field meets in every row that matters. */
  private static List<Condition> conditionsOn(PlanNode node, int field) {
    List<Condition> conditions = new ArrayList<>();
    if (node instanceof FilterNode filter) {
      filter.conjuncts().stream()
          .filter(conjunct -> conjunct.columns().equals(List.of(field)))
          .forEach(conjunct -> conditions.add(conjunct.condition()));
    } else if (node instanceof SharedScanNode scan) {
      scan.needs().stream()
          .filter(need -> need.column() == scan.columns().get(field))
          .forEach(need -> conditions.add(need.condition()));
    }
    List<Pushdown.Source> sources =
        node instanceof UnionNode ? List.of() : Pushdown.sources(node, List.of(field));
    sources.forEach(
        source ->
            conditions.addAll(conditionsOn(node.input(source.input()), source.fields().get(0))));
    return conditions;
  }

  /** The condition's SQL must mean the same for both columns. */
  private static boolean areAlike(RowSource.Match match, JoinNode join) {
    Stream<Output> origins =
        Stream.of(match.column(), requireNonNull(match.partner()))
            .flatMap(column -> column.origins().stream());
    return PlanContext.of(join).semantics().relations().areAlike(origins.toList());
  }
}
