package org.dormer.rewriter.optimizer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.ValueProbe;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.BackendStatementNode;
import org.dormer.rewriter.plan.LimitNode;
import org.dormer.rewriter.plan.Plan;
import org.dormer.rewriter.plan.PlanContext;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.RemoteProjectNode;
import org.dormer.rewriter.plan.RemoteRankNode;
import org.dormer.rewriter.plan.SharedScanNode;
import org.dormer.rewriter.relation.InlinedRows;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.relation.Stored;

/** Plans a statement: its result, and then the stored rows that each tree turns out to read. */
public final class Planner {
  private final PlanContext context;
  private final Optimizer optimizer;

  /** Readers come before what they read, so that shared rows are planned for all of theirs. */
  private final TreeSet<Stored> pending =
      new TreeSet<>(Comparator.comparingInt(Stored::number).reversed());

  private final Map<Stored, Plan.Subplan> subplans =
      new TreeMap<>(Comparator.comparingInt(Stored::number));
  private final Map<Stored, List<SharedScanNode>> readers = new HashMap<>();

  /** How often the plan reads tables; a node that may do so repeatedly counts as two. */
  private int reads;

  private Planner(PlanContext context, RuleSet rules) {
    this.context = context;
    optimizer = new Optimizer(context, rules);
  }

  /**
   * Makes the whole plan. This may send the backend queries that read no rows.
   *
   * @param maxRows the most rows that the caller of a query wants
   */
  public static Plan plan(
      BoundStatement statement, Semantics semantics, long maxRows, RuleSet rules) {
    return new Planner(new PlanContext(semantics, statement.scope(), new LinkedHashSet<>()), rules)
        .plan(statement, maxRows);
  }

  private Plan plan(BoundStatement statement, long maxRows) {
    PlanNode result = null;
    if (statement instanceof BoundStatement.Read read) {
      LimitNode.Counting counting =
          read.countsFoundRows() ? LimitNode.Counting.ALL : LimitNode.Counting.UP_TO_LIMIT;
      result = optimizer.plan(lowering -> lowering.lowerResult(read.result(), maxRows, counting));
      visit(result);
    } else {
      visit(((BoundStatement.Write) statement).statement());
    }
    for (Stored rows = pending.pollFirst(); rows != null; rows = pending.pollFirst()) {
      Plan.Subplan subplan = subplan(rows);
      subplans.put(rows, subplan);
      visit(subplan.root());
    }
    return new Plan(
        result,
        Collections.unmodifiableMap(subplans),
        reads > 1,
        List.copyOf(context.firedRules()));
  }

  private Plan.Subplan subplan(Stored rows) {
    if (rows instanceof InlinedRows inlined) {
      return subplan(inlined.source(), inlined.columns());
    }
    List<SharedScanNode> scans = requireNonNull(readers.get(rows));
    return subplan(rows.source().where(SharedNeeds.conditions(scans)), SharedNeeds.columns(scans));
  }

  private Plan.Subplan subplan(RowSource rows, List<Term> columns) {
    return new Plan.Subplan(optimizer.plan(lowering -> lowering.lower(rows, columns)), columns);
  }

  /** Also has each node write its SQL, which may take questions to the backend. */
  private void visit(PlanNode node) {
    node.getInputs().forEach(input -> visit(PlanNode.of(input)));
    node.texts().forEach(this::visit);
    if (node instanceof SharedScanNode scan) {
      readers.computeIfAbsent(scan.rows(), rows -> new ArrayList<>()).add(scan);
      pending.add(scan.rows());
    }
    reads += reads(node);
  }

  private void visit(Sql text) {
    for (Sql.Placeholder placeholder : text.placeholders()) {
      if (placeholder instanceof InlinedRows rows && !subplans.containsKey(rows)) {
        pending.add(rows);
      } else if (placeholder instanceof ValueProbe) {
        reads++;
      }
    }
  }

  /**
   * A subquery or a stored function may read tables. A ranking reads none, but its temporary table
   * may last no longer than a transaction.
   */
  private static int reads(PlanNode node) {
    if (node instanceof RemoteProjectNode remote) {
      return remote.calls().stream().allMatch(call -> call.getOperator().isDeterministic()) ? 0 : 2;
    }
    return node instanceof BackendQueryNode
            || node instanceof BackendStatementNode
            || node instanceof RemoteRankNode
        ? 1
        : 0;
  }
}
