package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.FillingBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RowSource;
import org.jspecify.annotations.Nullable;

/** One attempt at executing a plan. */
final class Run {
  private final Attempt attempt;
  private final SharedConnection connection;
  private final Workspace workspace;
  private final Semantics semantics;
  private final Planner planner;
  private final boolean writes;
  private final Backend filling;
  private final Memo memo = new Memo();
  private final Holes placeholders = new Holes(this, memo);
  private UnaryOperator<Step> watch = step -> step;
  private long foundRows;

  /**
   * Makes a run.
   *
   * @param connection the one on which the attempt has begun
   * @param writes whether its reads are those of a statement that changes a table
   */
  Run(
      Attempt attempt,
      SharedConnection connection,
      Workspace workspace,
      Semantics semantics,
      Planner planner,
      boolean writes) {
    this.attempt = attempt;
    this.connection = connection;
    this.workspace = workspace;
    this.semantics = semantics;
    this.planner = planner;
    this.writes = writes;
    this.filling = new FillingBackend(attempt.reads(), this::fill);
  }

  Attempt attempt() {
    return attempt;
  }

  /** The backend for queries that may have holes. */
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

  /** The rows of a whole tree of steps. */
  Rows open(Step root, List<Term> columns) {
    return watch.apply(root).open(columns, this);
  }

  /** From now on, each tree of steps is replaced in this way before it is opened. */
  void watch(UnaryOperator<Step> replacement) {
    watch = replacement;
  }

  Sql fill(Sql text) {
    return placeholders.fill(text, Map.of());
  }

  /** Rows that are computed once, for as long as no given rows that they read change. */
  RowStore stored(Object owner, RowSource rows, List<Term> columns) {
    return memo.get(
        owner,
        RowStore.class,
        () -> RowStore.drain(open(planner.side(owner, rows, columns).step(), columns), workspace));
  }

  void give(RowSource.CorrelatedRows given, @Nullable Batch rows) {
    memo.give(given, rows);
  }

  Optional<Batch> given(RowSource.CorrelatedRows given) {
    return memo.given(given);
  }

  long foundRows() {
    return foundRows;
  }

  void found(long rows) {
    foundRows = rows;
  }

  Holes placeholders() {
    return placeholders;
  }

  /**
   * The rows of a query in a temporary table. Only a write gets one: the backend locks what it
   * copies, and reads past the snapshot.
   */
  Optional<Sql> store(Sql query) {
    return writes ? placeholders.copy(attempt.locking(fill(query))) : Optional.empty();
  }

  /** Does all the work of the run as a unit, and then leaves nothing of it on the backend. */
  <T> T within(Transactions.Unit unit, Supplier<T> work) {
    Cleanup tables = placeholders::dropTables;
    try (tables) {
      return atomically(unit, work);
    }
  }

  /** Frees what a failed attempt has computed. */
  void discard() {
    memo.close();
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
