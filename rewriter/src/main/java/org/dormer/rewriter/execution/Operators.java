package org.dormer.rewriter.execution;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.operator.Concat;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Filter;
import org.dormer.evaluator.operator.Limit;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.operator.Repeat;
import org.dormer.evaluator.operator.Sort;
import org.dormer.evaluator.operator.TopRows;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.window.HashAggregate;
import org.dormer.evaluator.window.Omitted;
import org.dormer.evaluator.window.SortAggregate;
import org.dormer.evaluator.window.Window;
import org.dormer.evaluator.window.WindowCall;
import org.dormer.rewriter.plan.AggregateNode;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.BackendStatementNode;
import org.dormer.rewriter.plan.Collations;
import org.dormer.rewriter.plan.CorrelateNode;
import org.dormer.rewriter.plan.CorrelatedScanNode;
import org.dormer.rewriter.plan.DistinctNode;
import org.dormer.rewriter.plan.FilterNode;
import org.dormer.rewriter.plan.JoinNode;
import org.dormer.rewriter.plan.LeafNode;
import org.dormer.rewriter.plan.LimitNode;
import org.dormer.rewriter.plan.Omission;
import org.dormer.rewriter.plan.PadNode;
import org.dormer.rewriter.plan.PartitionedNode;
import org.dormer.rewriter.plan.Partitioning;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.RecursionNode;
import org.dormer.rewriter.plan.RemoteProjectNode;
import org.dormer.rewriter.plan.RemoteRankNode;
import org.dormer.rewriter.plan.RepeatNode;
import org.dormer.rewriter.plan.Rex;
import org.dormer.rewriter.plan.SharedScanNode;
import org.dormer.rewriter.plan.SortNode;
import org.dormer.rewriter.plan.TopPerPartitionNode;
import org.dormer.rewriter.plan.UnionNode;
import org.dormer.rewriter.plan.WindowNode;

/** Makes the evaluator's operators for the nodes of a plan. */
final class Operators {
  private final Execution execution;
  private final Workspace workspace;
  private final Expressions expressions;

  Operators(Execution execution) {
    this.execution = execution;
    this.workspace = execution.workspace();
    this.expressions = execution.expressions();
  }

  /** Nothing is read before the first row is asked for. A node may be opened many times. */
  Rows open(PlanNode node) {
    return execution.measured(
        node,
        () -> node instanceof LeafNode leaf ? new Deferred(() -> read(leaf)) : operator(node));
  }

  private Rows read(LeafNode node) {
    if (node instanceof BackendQueryNode pull) {
      return new PullOperator(pull, execution).read();
    } else if (node instanceof BackendStatementNode statement) {
      return PullOperator.read(statement, execution);
    } else if (node instanceof SharedScanNode scan) {
      return execution.stored(scan.rows(), scan.columns());
    }
    return execution.provided(((CorrelatedScanNode) node).rows()).map(Rows::of).orElseGet(Rows::of);
  }

  private Rows operator(PlanNode node) {
    if (node instanceof ProjectNode project) {
      return project(project);
    } else if (node instanceof FilterNode filter) {
      return filter(filter);
    } else if (node instanceof PartitionedNode partitioned) {
      return partitioned(partitioned, ImmutableBitSet.range(node.input().width()));
    } else if (node instanceof SortNode sort) {
      return sort(sort);
    } else if (node instanceof LimitNode limit) {
      return limit(limit);
    } else if (node instanceof TopPerPartitionNode top) {
      return top(top);
    } else if (node instanceof DistinctNode distinct) {
      return new Distinct(open(node.input()), distinct.keys(), workspace);
    } else if (node instanceof UnionNode) {
      return new Concat(node.getInputs().stream().map(input -> open(PlanNode.of(input))).toList());
    } else if (node instanceof PadNode pad) {
      return pad(pad);
    } else if (node instanceof RepeatNode repeat) {
      return new Repeat(open(node.input()), repeat.times());
    } else if (node instanceof JoinNode join) {
      return new JoinOperator(join, execution).open();
    } else if (node instanceof RemoteProjectNode remote) {
      return new RemoteProjectOperator(open(node.input()), remote, execution);
    } else if (node instanceof RemoteRankNode rank) {
      return new Deferred(new RemoteRankOperator(rank, execution)::open);
    } else if (node instanceof CorrelateNode correlate) {
      return new Deferred(new CorrelateOperator(correlate, execution)::open);
    }
    RecursionOperator rounds = new RecursionOperator((RecursionNode) node, execution);
    return Deferred.each(rounds::next, rounds::close);
  }

  /** A window stores only those fields of its input that are read above it. */
  private Rows project(ProjectNode project) {
    if (!(project.input() instanceof PartitionedNode window)) {
      return new Project(open(project.input()), expressions.bind(project.getProjects()));
    }
    int width = window.input().width();
    ImmutableBitSet kept = project.reads().intersect(ImmutableBitSet.range(width));
    IntUnaryOperator place =
        field -> field < width ? kept.indexOf(field) : field - width + kept.cardinality();
    return new Project(
        execution.measured(window, () -> partitioned(window, kept)),
        project.getProjects().stream().map(value -> expressions.bind(value, place)).toList());
  }

  /** A condition that reads no field is tested once, before anything is read. */
  private Rows filter(FilterNode filter) {
    List<Scalar> tests = new ArrayList<>();
    for (RexNode test :
        filter.conjuncts().stream()
            .flatMap(conjunct -> Stream.ofNullable(conjunct.test()))
            .toList()) {
      if (!Rex.isConstant(test)) {
        tests.add(expressions.bind(test));
      } else if (!Logic.isTrue(expressions.bind(test).evaluate(new Batch(List.of(), 1)), 0)) {
        return Rows.of();
      }
    }
    Rows rows = open(filter.input());
    for (Scalar test : tests) {
      rows = new Filter(rows, test);
    }
    return rows;
  }

  /** The kept fields of the input, then the calls. */
  private Rows partitioned(PartitionedNode node, ImmutableBitSet kept) {
    Rows input = open(node.input());
    Omission omission = node instanceof WindowNode window ? window.omission() : null;
    if (omission == null) {
      return partitioned(node, kept, input, Omitted.NOTHING);
    }
    // The pull knows what it leaves out once it has started.
    return Deferred.closing(
        new Deferred(
            () -> {
              Batch first = input.next();
              Excerpt excerpt = execution.take(omission);
              return first == null
                  ? Rows.of()
                  : new Limit(
                      partitioned(
                          node,
                          kept,
                          new Concat(List.of(Rows.of(first), input)),
                          excerpt.omitted()),
                      excerpt.skipped(),
                      excerpt.kept());
            }),
        input::close);
  }

  private Rows partitioned(
      PartitionedNode node, ImmutableBitSet kept, Rows input, Omitted omitted) {
    Partitioning partitioning = node.partitioning();
    List<WindowCall> calls = new ArrayList<>();
    node.calls()
        .forEach(
            call ->
                calls.add(
                    PartitionedNode.function(call).bind(expressions.bind(call.getOperands()))));
    List<Integer> keys = partitioning.keys();
    List<SortKey> order = sortKeys(partitioning.order());
    if (!(node instanceof AggregateNode)) {
      return new Window(input, omitted, keys, order, calls, kept.asList(), workspace);
    }
    return order.isEmpty() && HashAggregate.accepts(calls)
        ? hashed(input, keys, calls, kept)
        : new SortAggregate(input, keys, order, calls, kept.asList(), workspace);
  }

  /** Only the groups are sorted, and not their rows. */
  private Rows hashed(
      Rows input, List<Integer> keys, List<WindowCall> calls, ImmutableBitSet kept) {
    ImmutableBitSet carried = kept.union(ImmutableBitSet.of(keys));
    Rows groups =
        new Sort(
            new HashAggregate(input, keys, calls, carried.asList(), workspace),
            keys.stream().map(key -> SortKey.ascending(carried.indexOf(key))).toList(),
            workspace);
    int width = carried.cardinality();
    IntStream fields =
        IntStream.concat(
            kept.asList().stream().mapToInt(carried::indexOf),
            IntStream.range(width, width + calls.size()));
    return new Project(groups, fields.mapToObj(Scalar::column).toList());
  }

  private Rows sort(SortNode sort) {
    Rows input = open(sort.input());
    return sort.fetch == null
        ? new Sort(input, sortKeys(sort.keys()), workspace)
        : Sort.top(input, sortKeys(sort.keys()), expressions.count(sort.fetch), workspace);
  }

  private Rows limit(LimitNode limit) {
    RexNode skipped = limit.offset();
    long offset = skipped == null ? 0 : expressions.count(skipped);
    long count = expressions.count(limit.count());
    Rows input = open(limit.input());
    return limit.counting() == LimitNode.Counting.NONE
        ? new Limit(input, offset, count)
        : new CountingLimit(
            input, offset, count, limit.counting() == LimitNode.Counting.ALL, execution);
  }

  private Rows top(TopPerPartitionNode top) {
    Partitioning partitioning = top.partitioning();
    long count = expressions.count(top.count());
    return new TopRows(
        open(top.input()),
        partitioning.keys(),
        sortKeys(partitioning.order()),
        count,
        top.rank(),
        workspace);
  }

  private Rows pad(PadNode pad) {
    Stream<Scalar> own = IntStream.range(0, pad.input().width()).mapToObj(Scalar::column);
    Rows present =
        new Project(
            open(pad.input()), Stream.concat(own, expressions.bind(pad.calls()).stream()).toList());
    Vector none = new Vector(1);
    none.addNull();
    Batch nulls = new Batch(Collections.nCopies(pad.width(), none), 1);
    return new Deferred(
        () ->
            new Concat(
                List.of(Rows.of(Objects.requireNonNullElse(present.next(), nulls)), present)));
  }

  private static List<SortKey> sortKeys(List<RelFieldCollation> keys) {
    return keys.stream()
        .map(
            key ->
                new SortKey(
                    key.getFieldIndex(),
                    Collations.isDescending(key),
                    Collations.hasNullsFirst(key)))
        .toList();
  }

  /** The first so many columns. */
  static Rows leading(Rows rows, int width) {
    return new Project(rows, IntStream.range(0, width).mapToObj(Scalar::column).toList());
  }
}
