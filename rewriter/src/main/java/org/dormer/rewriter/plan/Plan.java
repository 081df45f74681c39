package org.dormer.rewriter.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.bind.BoundQuery;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.term.Order;
import org.dormer.rewriter.term.Remote;
import org.dormer.rewriter.term.Term;
import org.dormer.rewriter.term.Windowed;

/** The steps that compute a query. */
public final class Plan {
  private final BoundQuery query;
  private final Step root;

  /**
   * @param maxRows the most rows that the caller wants
   */
  public Plan(BoundQuery query, Semantics semantics, long maxRows) {
    this.query = query;
    HepPlanner planner = new HepPlanner(Rules.PROGRAM, null, true, null, RelOptCostImpl.FACTORY);
    RelOptCluster cluster =
        RelOptCluster.create(
            planner, new RexBuilder(new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT)));
    planner.setRoot(build(cluster, semantics, new Slice(query, semantics, maxRows)));
    this.root = (Step) planner.findBestExp();
  }

  public Rows open(Run run) {
    return root.open(query.results(), run);
  }

  /** One column of text, with a row for each step. */
  public Rows explain() {
    return Explanation.of(root);
  }

  /** Each term is computed as late as it can be, so that LIMIT and DISTINCT spare it work. */
  private Step build(RelOptCluster cluster, Semantics semantics, Slice slice) {
    List<Term> sortKeys = query.orderBy().stream().map(Order::key).toList();
    Set<Term> reached = new LinkedHashSet<>();
    Stream.of(query.results(), query.distinct(), sortKeys)
        .flatMap(List::stream)
        .forEach(term -> reach(term, reached));
    List<Windowed> calls =
        new ArrayList<>(
            reached.stream().filter(Windowed.class::isInstance).map(Windowed.class::cast).toList());
    if (semantics.has(Semantics.Habit.FIRST_WINDOW_SORTS_LAST)) {
      Collections.reverse(calls);
    }

    List<Term> pulled = reached.stream().filter(Term::isPulled).toList();
    // A query needs a column even when only the number of its rows matters.
    Term one =
        new Remote(
            "1",
            semantics.windows().type(WindowRules.Result.COUNT),
            List.of(),
            none -> Sql.of("1"),
            true);
    Step step = new Pull(cluster, query.block(), pulled.isEmpty() ? List.of(one) : pulled);
    step =
        provide(
            step, calls.stream().flatMap(call -> call.over().keys().stream()).distinct().toList());
    for (Windowed call : calls) {
      step = new WindowStep(step, List.of(call));
    }
    if (!query.distinct().isEmpty()) {
      step = new DistinctStep(provide(step, query.distinct()), query.distinct());
    }
    if (!sortKeys.isEmpty()) {
      step = new SortStep(provide(step, sortKeys), query.orderBy(), null);
    }
    return provide(slice.isLimited() ? new LimitStep(step, slice) : step, query.results());
  }

  private static void reach(Term term, Set<Term> reached) {
    if (reached.add(term) && !term.isPulled()) {
      term.inputs().forEach(input -> reach(input, reached));
    }
  }

  /** Adds the steps, if any, after which these terms are columns. */
  private Step provide(Step input, List<Term> wanted) {
    List<Remote> remote =
        Layout.sources(wanted, input.terms()).stream()
            .filter(term -> !input.terms().contains(term))
            .map(Remote.class::cast)
            .toList();
    Step step = input;
    if (!remote.isEmpty()) {
      Step ready = provide(input, remote.stream().flatMap(term -> term.inputs().stream()).toList());
      List<Remote> left = remote.stream().filter(term -> !ready.terms().contains(term)).toList();
      step = left.isEmpty() ? ready : new HandBack(ready, query.handBack().apply(left));
    }
    List<Term> local = new ArrayList<>(new LinkedHashSet<>(wanted));
    local.removeAll(step.terms());
    return local.isEmpty() ? step : new Compute(step, local);
  }
}
