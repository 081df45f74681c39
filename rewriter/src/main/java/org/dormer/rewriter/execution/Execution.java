package org.dormer.rewriter.execution;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.PlaceholderBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.plan.Omission;
import org.dormer.rewriter.plan.Plan;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.relation.CorrelatedRows;
import org.dormer.rewriter.relation.Stored;
import org.jspecify.annotations.Nullable;

/** One attempt at executing a plan. */
final class Execution {
  private final Attempt attempt;
  private final SharedConnection connection;
  private final Workspace workspace;
  private final Semantics semantics;
  private final Plan plan;
  private final boolean writes;
  private final @Nullable Profile profile;
  private final Backend filling;
  private final Expressions expressions;
  private final ResultCache results = new ResultCache();
  private final Placeholders placeholders = new Placeholders(this, results);
  private final Map<Omission, Excerpt> excerpts = new HashMap<>();
  private long foundRows;

  /**
   * Starts an execution.
   *
   * @param connection the one on which the attempt has begun
   * @param writes whether its reads are those of a statement that changes a table
   * @param profile null unless its costs are to be measured
   */
  Execution(
      Attempt attempt,
      SharedConnection connection,
      Workspace workspace,
      Semantics semantics,
      Plan plan,
      boolean writes,
      @Nullable Profile profile) {
    this.attempt = attempt;
    this.connection = connection;
    this.workspace = workspace;
    this.semantics = semantics;
    this.plan = plan;
    this.writes = writes;
    this.profile = profile;
    this.filling = new PlaceholderBackend(attempt.reads(), this::fill);
    this.expressions = new Expressions(filling);
  }

  Attempt attempt() {
    return attempt;
  }

  /** The backend for queries that may have placeholders. */
  Backend backend() {
    return filling;
  }

  /** The backend for text that is complete. */
  Backend direct() {
    return connection;
  }

  Workspace workspace() {
    return workspace;
  }

  Semantics semantics() {
    return semantics;
  }

  Expressions expressions() {
    return expressions;
  }

  Rows open(PlanNode node) {
    return new Operators(this).open(node);
  }

  Rows measured(PlanNode node, Supplier<Rows> opening) {
    return profile == null ? opening.get() : profile.measured(node, opening);
  }

  Sql fill(Sql text) {
    return placeholders.fill(text, Map.of());
  }

  /** Rows that are computed once, for as long as no correlated rows that they read change. */
  RowStore stored(Stored rows) {
    return results.get(
        rows, RowStore.class, () -> RowStore.drain(open(plan.subplan(rows).root()), workspace));
  }

  /** Some of their columns. */
  Rows stored(Stored rows, List<Term> columns) {
    List<Term> all = plan.subplan(rows).columns();
    return new Project(
        stored(rows).scan(),
        columns.stream().map(column -> Scalar.column(all.indexOf(column))).toList());
  }

  /** Takes null for rows that are too many. */
  void provide(CorrelatedRows target, @Nullable Batch rows) {
    results.provide(target, rows);
  }

  Optional<Batch> provided(CorrelatedRows target) {
    return results.provided(target);
  }

  void provide(Omission omission, Excerpt excerpt) {
    excerpts.put(omission, excerpt);
  }

  /** What the pull has just provided. The next reading of the same rows starts afresh. */
  Excerpt take(Omission omission) {
    return Objects.requireNonNullElse(excerpts.remove(omission), Excerpt.WHOLE);
  }

  long foundRows() {
    return foundRows;
  }

  void found(long rows) {
    foundRows = rows;
  }

  Placeholders placeholders() {
    return placeholders;
  }

  /**
   * The rows of a query in a temporary table. Only a write gets one: the backend locks what it
   * copies, and reads past the snapshot.
   */
  Optional<Sql> store(Sql query) {
    return writes ? placeholders.copy(attempt.locking(fill(query))) : Optional.empty();
  }

  /** Does all the work of the execution as a unit, and then leaves nothing of it on the backend. */
  <T> T within(Transactions.Unit unit, Supplier<T> work) {
    Cleanup tables = placeholders::dropTables;
    try (tables) {
      return atomically(unit, work);
    }
  }

  /** Frees what a failed attempt has computed. */
  void discard() {
    results.close();
  }

  /** Does some work as a unit. A failure while undoing it never hides the one that caused that. */
  <T> T atomically(Transactions.Unit unit, Supplier<T> work) {
    T result;
    Cleanup reading = connection::abandon;
    try (reading) {
      result = work.get();
    } catch (RuntimeException | Error failure) {
      Cleanup undoing = () -> unit.end(false);
      try (undoing) {
        throw failure;
      }
    }
    unit.end(true);
    return result;
  }
}
