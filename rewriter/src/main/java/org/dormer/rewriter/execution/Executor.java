package org.dormer.rewriter.execution;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.Clock;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.dialect.Transactions.Work;
import org.dormer.rewriter.plan.Plan;
import org.dormer.rewriter.syntax.Command;
import org.jspecify.annotations.Nullable;

/** Runs the plan of a statement. It keeps nothing of an execution, so many may run at once. */
public final class Executor {
  private final Command.Body source;
  private final BoundStatement statement;
  private final Plan plan;
  private final Semantics semantics;
  private final Clock clock;

  public Executor(
      Command.Body source, BoundStatement statement, Plan plan, Semantics semantics, Clock clock) {
    this.source = source;
    this.statement = statement;
    this.plan = plan;
    this.semantics = semantics;
    this.clock = clock;
  }

  /**
   * The whole result of a query.
   *
   * @param foundRows what MySQL's FOUND_ROWS() is to give after it
   */
  public record Answer(RowStore rows, long foundRows) {}

  /** Runs a query. */
  public Answer query(Backend backend, Workspace workspace) {
    return query(backend, workspace, null);
  }

  private Answer query(Backend backend, Workspace workspace, @Nullable Profile profile) {
    Function<Execution, Answer> read =
        execution -> execution.within(execution.attempt(), () -> answer(execution));
    return clock.stoppedFor(
        timed -> attempt(timed, workspace, profile, read),
        backend,
        plan.readsMoreThanOnce() || ((BoundStatement.Read) statement).asksTheTime());
  }

  private Answer answer(Execution execution) {
    RowStore rows =
        RowStore.drain(execution.open(requireNonNull(plan.result())), execution.workspace());
    try {
      execution.attempt().validate();
    } catch (RuntimeException failure) {
      rows.close();
      throw failure;
    }
    return new Answer(rows, Math.max(rows.size(), execution.foundRows()));
  }

  /** Runs a write, and gives its update count. */
  public long write(Backend backend, Workspace workspace) {
    return clock.stoppedFor(timed -> change(timed, workspace), backend, /* readsAgain= */ true);
  }

  private long change(Backend backend, Workspace workspace) {
    BoundStatement.Write write = (BoundStatement.Write) statement;
    return attempt(
        backend, workspace, null, execution -> new WriteExecutor(write, execution).write());
  }

  /** Does the work, and again from the start for as long as the attempts ask for that. */
  private <T> T attempt(
      Backend backend,
      Workspace workspace,
      @Nullable Profile profile,
      Function<Execution, T> work) {
    Consumer<Backend> check =
        source instanceof Command.Write write
            ? semantics.transactions().readCheck(write)
            : unchecked -> {};
    SharedConnection connection = new SharedConnection(backend, workspace, check);
    boolean writes = source instanceof Command.Write write && write.verb() != Command.Verb.ASSIGN;
    Attempt attempt = begin(connection, workspace);
    while (true) {
      Execution execution =
          new Execution(attempt, connection, workspace, semantics, plan, writes, profile);
      try {
        return work.apply(execution);
      } catch (RuntimeException failure) {
        execution.discard();
        attempt = attempt.retry(failure);
      }
    }
  }

  private Attempt begin(Backend backend, Workspace workspace) {
    boolean readsOnce = !plan.readsMoreThanOnce();
    if (statement instanceof BoundStatement.Write write
        && !write.statement().placeholders().isEmpty()) {
      Sql last =
          write
              .statement()
              .fill(
                  placeholder ->
                      placeholder == write.batched() ? Sql.of("(SELECT 1)") : placeholder.shape());
      return semantics.transactions().begin(new Work(source, last, readsOnce), backend, workspace);
    }
    return readsOnce
        ? Attempt.within(Transactions.Unit.NONE, backend)
        : semantics.transactions().begin(new Work(source, Sql.of(""), false), backend, workspace);
  }

  /** One column of text, with a row for each node: the last one first, then any stored rows. */
  public Rows explain(Backend backend) {
    return new Explanation(statement, plan, backend).rows(node -> "", List.of());
  }

  /** Runs a query and drops its result. Gives what {@link #explain} does, with each node's cost. */
  public Rows analyze(Backend backend, Workspace workspace) {
    Profile profile = new Profile(workspace);
    try (RowStore result = query(backend, workspace, profile).rows()) {
      return new Explanation(statement, plan, backend)
          .rows(profile::of, List.of(profile.total(result.size())));
    }
  }
}
