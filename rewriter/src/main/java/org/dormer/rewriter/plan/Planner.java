package org.dormer.rewriter.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.BackendSortKey;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.ValueProbe;
import org.dormer.rewriter.relation.InlinedRows;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RemoteProjection;
import org.dormer.rewriter.relation.RowSource;
import org.jspecify.annotations.Nullable;

/**
 * Turns relations into steps. It works down from the terms that are wanted, so a column or a window
 * that nothing reads gets no step, and each term is computed as late as it can be.
 */
final class Planner {
  /** Rows that are computed apart and stored: those of a hole, or of a shared relation. */
  record Side(String name, Step step) {}

  private final Semantics semantics;
  private final Scope scope;
  private final HepPlanner rules =
      new HepPlanner(Rules.PROGRAM, null, true, null, RelOptCostImpl.FACTORY);
  private final RelOptCluster cluster =
      RelOptCluster.create(
          rules, new RexBuilder(new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT)));
  private final Map<Object, Side> sides = new LinkedHashMap<>();

  /** How often the plan reads tables; a step that may do so repeatedly counts as two. */
  private int reads;

  Planner(Semantics semantics, Scope scope) {
    this.semantics = semantics;
    this.scope = scope;
  }

  /** The steps for the rows of a relation, cut down to a slice if there is one. */
  Step plan(RowSource rows, @Nullable Slice slice, List<Term> wanted) {
    Step step = build(rows, wanted, true);
    step = provide(slice == null ? step : new LimitStep(step, slice), wanted);
    rules.setRoot(step);
    Step best = (Step) rules.findBestExp();
    rules.clear();
    return best;
  }

  /** The plan for stored rows, by whatever they belong to. */
  Side side(Object owner, RowSource rows, List<Term> columns) {
    Side side = sides.get(owner);
    if (side == null) {
      Step step = plan(rows, null, columns);
      side =
          new Side(
              owner instanceof Relation ? "<shared " + (sides.size() + 1) + ">" : owner.toString(),
              step);
      sides.put(owner, side);
    }
    return side;
  }

  Collection<Side> sides() {
    return sides.values();
  }

  boolean readsMoreThanOnce() {
    return reads > 1;
  }

  /** Plans the holes of a text. */
  Sql withSides(Sql text) {
    for (Sql.Gap gap : text.gaps()) {
      if (gap.placeholder() instanceof InlinedRows placeholder) {
        side(placeholder, placeholder.source(), placeholder.columns());
      } else if (gap.placeholder() instanceof ValueProbe) {
        reads++;
      }
    }
    return text;
  }

  /**
   * A step that has everything from which the wanted terms can be computed row by row.
   *
   * @param ordered whether the order of its rows can be seen
   */
  private Step build(RowSource rel, List<Term> wanted, boolean ordered) {
    List<Term> leaves = leaves(wanted);
    if (rel instanceof RowSource.Read read) {
      reads++;
      return new Pull(cluster, withSides(read.block().pull(leaves)), leaves, read.block());
    } else if (rel instanceof RowSource.Text text) {
      reads++;
      return new Pull(cluster, withSides(text.query()), text.columns(), null);
    } else if (rel instanceof RowSource.Scan scan) {
      return scan(scan, leaves, ordered);
    } else if (rel instanceof RowSource.Filter filter) {
      Step input =
          build(filter.input(), Layout.union(leaves, List.of(filter.condition())), ordered);
      return new FilterStep(provideSources(input, List.of(filter.condition())), filter.condition());
    } else if (rel instanceof RowSource.Windows windows) {
      return windows(windows, leaves, ordered);
    } else if (rel instanceof RowSource.Numbered numbered) {
      return windows(
          new RowSource.Windows(numbered.input(), List.of(numbered.position()), false),
          leaves,
          ordered);
    } else if (rel instanceof RowSource.Unordered unordered) {
      return build(unordered.input(), leaves, false);
    } else if (rel instanceof RowSource.Distinct distinct) {
      return new DistinctStep(
          with(distinct.input(), leaves, distinct.keys(), ordered), distinct.keys());
    } else if (rel instanceof RowSource.Sort sort) {
      List<Term> keys = sort.order().stream().map(Order::key).toList();
      return ordered
          ? new SortStep(with(sort.input(), leaves, keys, true), sort.order(), null)
          : build(sort.input(), leaves, false);
    } else if (rel instanceof RowSource.Limit limit) {
      return new LimitStep(
          build(limit.input(), leaves, true),
          new Slice(limit.count(), limit.offset(), Long.MAX_VALUE, Slice.Counting.NONE));
    } else if (rel instanceof RowSource.Padded padded) {
      List<Term> columns = leaves.stream().filter(term -> term != padded.marker()).toList();
      return new PadStep(build(padded.input(), columns, ordered), columns, padded.marker());
    } else if (rel instanceof RowSource.Join join) {
      return new JoinStep(
          List.of(
              with(join.left(), List.of(), JoinStep.needs(join, true, leaves), ordered),
              with(join.right(), List.of(), JoinStep.needs(join, false, leaves), ordered)),
          join,
          leaves);
    } else if (rel instanceof RowSource.Apply apply) {
      List<Term> outer = apply.current().columns();
      List<Term> inner = leaves.stream().filter(term -> !outer.contains(term)).toList();
      return new ApplyStep(
          List.of(build(apply.outer(), outer, ordered), build(apply.inner(), inner, ordered)),
          apply.current(),
          leaves);
    } else if (rel instanceof RowSource.Recursion recursion) {
      List<Term> columns = RecursionStep.columns(recursion);
      return new RecursionStep(
          List.of(
              with(recursion.first(), List.of(), columns, ordered),
              with(recursion.next(), List.of(), columns, ordered)),
          recursion);
    }
    return new GivenStep(cluster, (RowSource.CorrelatedRows) rel);
  }

  /** A step that has {@code ready} as columns, and can compute {@code later}. */
  private Step with(RowSource rel, List<Term> later, List<Term> ready, boolean ordered) {
    return provide(build(rel, Layout.union(later, ready), ordered), ready);
  }

  private Step scan(RowSource.Scan scan, List<Term> columns, boolean ordered) {
    List<Step> inputs = new ArrayList<>();
    for (int branch : scan.branches()) {
      Relation relation = scan.boundary().branches().get(branch);
      inputs.add(
          relation.isShared()
              ? new SharedStep(
                  cluster, relation, side(relation, relation.rows(), relation.requested()).name())
              : with(
                  relation.rows(),
                  List.of(),
                  ScanStep.sources(scan, inputs.size(), columns),
                  ordered));
    }
    return new ScanStep(inputs, scan, columns);
  }

  private Step windows(RowSource.Windows windows, List<Term> leaves, boolean ordered) {
    WindowPasses passes = WindowPasses.of(windows, leaves, ordered);
    List<OverCall> calls = passes.calls();
    List<Term> inputs = calls.stream().flatMap(call -> call.inputs().stream()).toList();
    List<Term> passing = leaves.stream().filter(term -> !calls.contains(term)).toList();
    Step step =
        with(windows.input(), Layout.union(passing, inputs), passes.keys(), passes.seeOrder());
    step = provideSources(step, inputs);
    for (WindowPasses.Pass pass : passes.passes()) {
      for (RowSource.Top top : windows.tops()) {
        if (pass.calls().contains(top.rank()) && TopStep.isSafe(top, calls)) {
          step = new TopStep(step, top);
        }
      }
      step =
          pass.calls().isEmpty()
              ? new SortStep(step, pass.over().sort(), null)
              : new WindowStep(step, pass.calls());
    }
    return step;
  }

  /** The terms that do not follow, row by row, from others. */
  private static List<Term> leaves(List<Term> wanted) {
    Set<Term> reached = new LinkedHashSet<>();
    wanted.forEach(term -> reach(term, reached));
    return reached.stream().filter(term -> !isRowWise(term)).toList();
  }

  private static void reach(Term term, Set<Term> reached) {
    if (reached.add(term) && isRowWise(term)) {
      term.inputs().forEach(input -> reach(input, reached));
    }
  }

  private static boolean isRowWise(Term term) {
    return term instanceof LocalCall
        || term instanceof BackendSortKey
        || (term instanceof BackendCall && !term.isPulled());
  }

  /** Adds the steps, if any, after which these terms are columns. */
  private Step provide(Step input, List<Term> wanted) {
    Step step = provideSources(input, wanted);
    List<Term> local =
        wanted.stream().distinct().filter(term -> !step.terms().contains(term)).toList();
    return local.isEmpty() ? step : new Compute(step, local);
  }

  /** Adds the steps after which these terms need nothing more of the backend. */
  private Step provideSources(Step input, List<Term> wanted) {
    Step step = input;
    for (Term source : Layout.sources(wanted, input.terms())) {
      if (source instanceof BackendSortKey key && !step.terms().contains(key)) {
        reads++; // A temporary table may last no longer than a transaction.
        step =
            new RankStep(
                provide(step, key.inputs()), key, semantics.uploads().writer(key.inputs(), scope));
      }
    }
    return handBack(step, wanted);
  }

  private Step handBack(Step input, List<Term> wanted) {
    List<BackendCall> remote =
        Layout.sources(wanted, input.terms()).stream()
            .filter(term -> !input.terms().contains(term))
            .map(BackendCall.class::cast)
            .toList();
    if (remote.isEmpty()) {
      return input;
    }
    Step ready = provide(input, remote.stream().flatMap(term -> term.inputs().stream()).toList());
    List<BackendCall> left = remote.stream().filter(term -> !ready.terms().contains(term)).toList();
    if (left.isEmpty()) {
      return ready;
    }
    RemoteProjection query = new RemoteProjection(left, semantics, scope);
    left.forEach(term -> withSides(query.expression(term)));
    // A subquery or a stored function may read tables.
    reads += left.stream().allMatch(BackendCall::isRepeatable) ? 0 : 2;
    return new HandBack(ready, query);
  }
}
