package org.dormer.rewriter.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.CorrelatedRows;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.relation.SharedRows;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/**
 * Turns bound rows into a plan. It works down from the terms that are wanted, and from whether
 * their order can be seen, so a column, a window or a sort that nothing needs gets no node.
 */
public final class Lowering {
  private final RelOptCluster cluster;
  private final Semantics semantics;

  public Lowering(RelOptCluster cluster, Semantics semantics) {
    this.cluster = cluster;
    this.semantics = semantics;
  }

  /** A plan whose fields are exactly these terms. */
  public PlanNode lower(RowSource rows, List<Term> columns) {
    return lower(rows, columns, true).exactly(columns);
  }

  /**
   * The same for a statement's result. Its own LIMIT replaces the session's.
   *
   * @param maxRows the caller's maximum, which caps either
   */
  public PlanNode lowerResult(Relation result, long maxRows, LimitNode.Counting counting) {
    List<Term> columns = result.terms();
    if (result.rows() instanceof RowSource.Limit limit) {
      return limit(limit, columns, maxRows, counting).exactly(columns);
    }
    Lowered rows = lower(result.rows(), columns, true);
    long cap = Math.min(maxRows, semantics.defaultLimit());
    return (cap == RowCounts.UNLIMITED
            ? rows
            : rows.under(new LimitNode(rows.node(), null, RowCounts.of(cap), counting, List.of())))
        .exactly(columns);
  }

  /**
   * A node that has everything from which the wanted terms can be computed row by row.
   *
   * @param ordered whether the order of its rows can be seen
   */
  private Lowered lower(RowSource rows, List<Term> wanted, boolean ordered) {
    List<Term> leaves = Term.sources(wanted, Term::isRowWise);
    if (rows instanceof RowSource.Read read) {
      return leaf(new BackendQueryNode(cluster, read.block().query(), leaves));
    } else if (rows instanceof RowSource.Text text) {
      return leaf(new BackendStatementNode(cluster, text.query(), text.columns()));
    } else if (rows instanceof CorrelatedRows correlated) {
      return leaf(new CorrelatedScanNode(cluster, correlated));
    } else if (rows instanceof SharedRows shared) {
      // Not the leaves: what is computed from those might differ from one reader to the next.
      return leaf(
          new SharedScanNode(cluster, shared, wanted.stream().distinct().toList(), List.of()));
    } else if (rows instanceof RowSource.Subqueries subqueries) {
      return subqueries(subqueries, leaves, ordered);
    } else if (rows instanceof RowSource.Filter filter) {
      return filter(filter, leaves, ordered);
    } else if (rows instanceof RowSource.Windows windows) {
      return windows(windows, leaves, ordered);
    } else if (rows instanceof RowSource.Aggregate aggregate) {
      return aggregate(aggregate, leaves);
    } else if (rows instanceof RowSource.Numbered numbered) {
      return numbered(numbered, leaves, ordered);
    } else if (rows instanceof RowSource.Unordered unordered) {
      return lower(unordered.input(), wanted, false);
    } else if (rows instanceof RowSource.Distinct distinct) {
      Lowered input = withFields(distinct.input(), leaves, distinct.keys(), ordered);
      return input.under(new DistinctNode(input.node(), input.fields(distinct.keys())));
    } else if (rows instanceof RowSource.Sort sort) {
      return ordered ? sort(sort, leaves) : lower(sort.input(), leaves, false);
    } else if (rows instanceof RowSource.Limit limit) {
      return limit(limit, wanted, RowCounts.UNLIMITED, LimitNode.Counting.NONE);
    } else if (rows instanceof RowSource.Padded padded) {
      return padded(padded, leaves, ordered);
    } else if (rows instanceof RowSource.Repeated repeated) {
      return repeated(repeated, leaves, ordered);
    } else if (rows instanceof RowSource.Join join) {
      return join(join, leaves, ordered);
    } else if (rows instanceof RowSource.Correlate correlate) {
      return correlate(correlate, leaves, ordered);
    }
    return recursion((RowSource.Recursion) rows, ordered);
  }

  private static Lowered leaf(LeafNode node) {
    return Lowered.of(node, node.columns());
  }

  /** A node that has {@code ready} as fields, and can compute {@code later}. */
  private Lowered withFields(RowSource rows, List<Term> later, List<Term> ready, boolean ordered) {
    return lower(rows, concat(later, ready), ordered).withFields(ready);
  }

  private Lowered subqueries(RowSource.Subqueries subqueries, List<Term> columns, boolean ordered) {
    List<PlanNode> inputs = new ArrayList<>();
    for (int branch : subqueries.branches()) {
      List<Term> sources =
          columns.stream().map(column -> subqueries.boundary().source(column, branch)).toList();
      Lowered input =
          withFields(
              subqueries.boundary().branches().get(branch).rows(), List.of(), sources, ordered);
      if (subqueries.branches().size() == 1) {
        Map<Term, Integer> renamed = new HashMap<>();
        IntStream.range(0, columns.size())
            .forEach(i -> renamed.put(columns.get(i), input.field(sources.get(i))));
        return new Lowered(input.node(), renamed);
      }
      inputs.add(input.exactly(sources));
    }
    return Lowered.of(new UnionNode(inputs, columns), columns);
  }

  /** Rows are uploaded for a condition only once they have met those before it. */
  private Lowered filter(RowSource.Filter filter, List<Term> leaves, boolean ordered) {
    List<Term> read = new ArrayList<>(leaves);
    for (Condition condition : filter.conditions()) {
      Stream.ofNullable(condition.test()).forEach(read::add);
      condition.columns().stream().filter(column -> !column.isRowWise()).forEach(read::add);
    }
    Lowered input = lower(filter.input(), read, ordered);
    List<Conjunct> conjuncts = new ArrayList<>();
    for (Condition condition : filter.conditions()) {
      List<Term> tests = Stream.ofNullable(condition.test()).toList();
      if (!input.missingSources(tests).isEmpty()) {
        input = input.under(FilterNode.of(input.node(), conjuncts)).withSources(tests);
        conjuncts.clear();
      }
      boolean onFields = input.fields().keySet().containsAll(condition.columns());
      conjuncts.add(
          new Conjunct(
              condition,
              tests.isEmpty() ? null : input.rex(tests.get(0)),
              onFields ? input.fields(condition.columns()) : List.of()));
    }
    return input.under(FilterNode.of(input.node(), conjuncts));
  }

  private Lowered windows(RowSource.Windows windows, List<Term> leaves, boolean ordered) {
    WindowPasses passes = WindowPasses.of(windows, leaves, ordered);
    Lowered input =
        beforeCalls(windows.input(), leaves, passes.calls(), passes.keys(), passes.seeOrder());
    for (WindowPasses.Pass pass : passes.passes()) {
      Partitioning partitioning = partitioning(pass.over(), pass.calls(), input);
      boolean sortsBlock =
          readsBlock(windows.input()) && (pass.calls().isEmpty() || partitioning.keys().isEmpty());
      PlanNode rows =
          sortsBlock ? sortedBy(input.node(), RowDemand.Key.of(partitioning.sort())) : input.node();
      input =
          input.extended(
              pass.calls().isEmpty()
                  ? new SortNode(rows, partitioning.sort(), null)
                  : new WindowNode(
                      rows, partitioning, pass.calls().stream().map(input::call).toList()),
              pass.calls());
    }
    return input;
  }

  private Lowered aggregate(RowSource.Aggregate aggregate, List<Term> leaves) {
    List<OverCall> calls =
        aggregate.calls().stream()
            .flatMap(OverCall::withVariants)
            .filter(leaves::contains)
            .toList();
    Lowered input = beforeCalls(aggregate.input(), leaves, calls, aggregate.groups().keys(), true);
    Partitioning groups = partitioning(aggregate.groups(), List.of(), input);
    return input.extended(
        new AggregateNode(input.node(), groups, calls.stream().map(input::call).toList()), calls);
  }

  /** The numbers still rise if any rows are dropped, so every field counts as a constant. */
  private Lowered numbered(RowSource.Numbered numbered, List<Term> leaves, boolean ordered) {
    List<OverCall> position = List.of(numbered.position());
    if (!leaves.contains(numbered.position())) {
      return lower(numbered.input(), leaves, ordered);
    }
    Lowered input = beforeCalls(numbered.input(), leaves, position, List.of(), true);
    Partitioning none =
        new Partitioning(List.of(), List.of(), ImmutableBitSet.range(input.node().width()));
    return input.extended(
        new WindowNode(input.node(), none, List.of(input.call(position.get(0)))), position);
  }

  /**
   * A node with the keys of some calls as fields, and with what their operands are computed from.
   */
  private Lowered beforeCalls(
      RowSource rows, List<Term> leaves, List<OverCall> calls, List<Term> keys, boolean ordered) {
    List<Term> operands = calls.stream().flatMap(call -> call.inputs().stream()).toList();
    return withFields(rows, concat(without(leaves, calls), operands), keys, ordered)
        .withSources(operands);
  }

  private static Partitioning partitioning(
      OverCall.Over over, List<OverCall> calls, Lowered input) {
    List<Term> constants =
        over.partitionColumns().stream()
            .filter(input.fields()::containsKey)
            .filter(
                column ->
                    calls.stream()
                        .allMatch(call -> call.over().partitionColumns().contains(column)))
            .toList();
    return new Partitioning(
        input.fields(over.partitionBy()),
        input.collations(over.orderBy()),
        ImmutableBitSet.of(input.fields(constants)));
  }

  private Lowered sort(RowSource.Sort sort, List<Term> leaves) {
    Lowered input =
        withFields(sort.input(), leaves, sort.order().stream().map(Order::key).toList(), true);
    List<RelFieldCollation> keys = input.collations(sort.order());
    PlanNode rows =
        readsBlock(sort.input()) ? sortedBy(input.node(), RowDemand.Key.of(keys)) : input.node();
    return input.under(new SortNode(rows, keys, null));
  }

  /** Whether rows come from the tables of their own query block, and not from a subquery. */
  private static boolean readsBlock(RowSource rows) {
    if (rows instanceof RowSource.Windows windows) {
      return readsBlock(windows.input());
    }
    return rows instanceof RowSource.Read;
  }

  /**
   * Tells a pull of the sort that follows it at once, for which the modern engine may use an index.
   */
  private static PlanNode sortedBy(PlanNode node, List<RowDemand.Key> keys) {
    if (node instanceof ProjectNode project) {
      return RowDemand.Key.below(keys, project)
          .map(below -> project.withInput(0, sortedBy(project.input(), below)))
          .orElse(node);
    }
    return node instanceof BackendQueryNode pull ? pull.sortedBy(keys) : node;
  }

  private Lowered limit(
      RowSource.Limit limit, List<Term> wanted, long cap, LimitNode.Counting counting) {
    Lowered input = lower(limit.input(), wanted, true);
    RexNode count = RowCounts.of(limit.count(), RowCounts.UNLIMITED, semantics);
    Expr offset = limit.offset();
    return input.under(
        new LimitNode(
            input.node(),
            offset == null ? null : RowCounts.of(offset, 0, semantics),
            cap == RowCounts.UNLIMITED ? count : RowCounts.least(count, RowCounts.of(cap)),
            counting,
            Stream.concat(Stream.of(limit.count()), Stream.ofNullable(offset))
                .map(Expr::sql)
                .toList()));
  }

  /** What has been computed below is NULL in the row that stands in, so it is computed again. */
  private Lowered padded(RowSource.Padded padded, List<Term> leaves, boolean ordered) {
    List<Term> columns = without(leaves, List.of(padded.marker()));
    PlanNode input = lower(padded.input(), columns, ordered).exactly(columns);
    RexCall present =
        Rex.call(
            LocalCall.constant(padded.marker(), padded.marker().type(), Exact.constant(1)),
            List.of());
    return Lowered.of(
        new PadNode(input, List.of(present)), concat(columns, List.of(padded.marker())));
  }

  private Lowered repeated(RowSource.Repeated repeated, List<Term> leaves, boolean ordered) {
    Term copy = repeated.copy();
    Lowered input = lower(repeated.input(), without(leaves, List.of(copy)), ordered);
    RexCall number = Rex.call(LocalCall.constant(copy, copy.type(), Exact.constant(0)), List.of());
    return input.extended(new RepeatNode(input.node(), number, repeated.times()), List.of(copy));
  }

  /** A join gives only the columns of its sides: anything computed from those may turn NULL. */
  private Lowered join(RowSource.Join join, List<Term> leaves, boolean ordered) {
    List<Term> residual = Stream.ofNullable(join.residual()).toList();
    List<Term> columns = new ArrayList<>(Term.sources(concat(leaves, residual), Term::isRowWise));
    join.matches().forEach(match -> columns.add(match.column()));
    Lowered left = side(join, join.left(), join.leftKeys(), columns, ordered);
    Lowered right = side(join, join.right(), join.rightKeys(), columns, ordered);
    int width = left.node().width();
    ToIntFunction<Term> ofRight = term -> width + right.field(term);
    Map<Term, Integer> fields = new HashMap<>();
    columns.forEach(
        term ->
            fields.put(
                term,
                RowSource.owns(join.left(), term) ? left.field(term) : ofRight.applyAsInt(term)));
    List<JoinNode.Match> matches = new ArrayList<>();
    for (RowSource.Match match : join.matches()) {
      int values =
          RowSource.owns(join.left(), match.column())
              ? ofRight.applyAsInt(match.values())
              : left.field(match.values());
      matches.add(
          new JoinNode.Match(
              match,
              requireNonNull(fields.get(match.column())),
              values,
              fields.getOrDefault(match.partner(), -1)));
    }
    JoinRelType type = join.outer() ? JoinRelType.LEFT : JoinRelType.INNER;
    List<Integer> leftKeys = left.fields(join.leftKeys());
    List<Integer> rightKeys = join.rightKeys().stream().map(ofRight::applyAsInt).toList();
    Function<@Nullable RexNode, JoinNode> node =
        test ->
            new JoinNode(
                left.node(),
                right.node(),
                type,
                new JoinNode.On(leftKeys, rightKeys, test),
                matches,
                List.of());
    Lowered pairs = new Lowered(node.apply(null), fields);
    return residual.isEmpty() ? pairs : pairs.under(node.apply(pairs.rex(residual.get(0))));
  }

  private Lowered side(
      RowSource.Join join, RowSource side, List<Term> keys, List<Term> columns, boolean ordered) {
    Stream<Term> own = columns.stream().filter(column -> RowSource.owns(side, column));
    Stream<Term> listed =
        join.matches().stream()
            .filter(match -> !RowSource.owns(side, match.column()))
            .map(RowSource.Match::values);
    return withFields(
        side,
        List.of(),
        Stream.of(own, keys.stream(), listed).flatMap(terms -> terms).toList(),
        ordered);
  }

  private Lowered correlate(RowSource.Correlate correlate, List<Term> leaves, boolean ordered) {
    List<Term> outer = correlate.current().columns();
    List<Term> inner = without(leaves, outer);
    return Lowered.of(
        new CorrelateNode(
            lower(correlate.outer(), outer, ordered).exactly(outer),
            lower(correlate.inner(), inner, ordered).exactly(inner),
            correlate.current()),
        concat(outer, inner));
  }

  private Lowered recursion(RowSource.Recursion recursion, boolean ordered) {
    List<Term> columns = RecursionNode.columns(recursion);
    return Lowered.of(
        new RecursionNode(
            lower(recursion.first(), columns, ordered).exactly(columns),
            lower(recursion.next(), columns, ordered).exactly(columns),
            recursion,
            semantics.relations().maxRounds(recursion.where().tokens().all())),
        columns);
  }

  private static List<Term> concat(List<Term> first, List<Term> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static List<Term> without(List<Term> terms, List<? extends Term> others) {
    Set<Term> dropped = new HashSet<>(others);
    return terms.stream().filter(term -> !dropped.contains(term)).toList();
  }
}
