package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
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
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Command;
import org.jspecify.annotations.Nullable;

/** The steps that compute a statement. */
public final class Plan {
  private final Command.Body source;
  private final BoundStatement statement;
  private final Semantics semantics;
  private final Clock clock;
  private final long maxRows;
  private final Planner planner;
  private @Nullable Step root;

  /**
   * Makes a plan that can be run many times, though not twice at once.
   *
   * @param maxRows the most rows that the caller of a query wants
   */
  public Plan(
      Command.Body source,
      BoundStatement statement,
      Semantics semantics,
      Clock clock,
      long maxRows) {
    this.source = source;
    this.clock = clock;
    this.maxRows = maxRows;
    this.statement = statement;
    this.semantics = semantics;
    this.planner = new Planner(semantics, statement.scope());
  }

  /**
   * The whole result of a query.
   *
   * @param foundRows what MySQL's FOUND_ROWS() is to give after it
   */
  public record Answer(RowStore rows, long foundRows) {}

  /** Whether a query may read tables in more than one statement. */
  public boolean readsMoreThanOnce() {
    if (statement instanceof BoundStatement.Read read) {
      root(read);
    }
    return planner.readsMoreThanOnce();
  }

  /** Runs a query. */
  public Answer query(Backend backend, Workspace workspace) {
    return query(backend, workspace, step -> step);
  }

  private Answer query(Backend backend, Workspace workspace, UnaryOperator<Step> watch) {
    BoundStatement.Read read = (BoundStatement.Read) statement;
    return clock.stoppedFor(
        timed -> read(read, timed, workspace, watch),
        backend,
        readsMoreThanOnce() || read.asksTheTime());
  }

  private Answer read(
      BoundStatement.Read read, Backend backend, Workspace workspace, UnaryOperator<Step> watch) {
    Step last = root(read);
    return attempt(
        new SharedConnection(backend, workspace),
        workspace,
        run -> {
          run.watch(watch);
          return run.within(
              run.attempt(), () -> answer(run.open(last, read.result().terms()), run));
        });
  }

  private static Answer answer(Rows result, Run run) {
    RowStore rows = RowStore.drain(result, run.workspace());
    try {
      run.attempt().validate();
    } catch (RuntimeException failure) {
      rows.close();
      throw failure;
    }
    return new Answer(rows, Math.max(rows.size(), run.foundRows()));
  }

  /** Runs a write, and gives its update count. */
  public long write(Backend backend, Workspace workspace) {
    return clock.stoppedFor(timed -> change(timed, workspace), backend, /* readsAgain= */ true);
  }

  private long change(Backend backend, Workspace workspace) {
    BoundStatement.Write write = (BoundStatement.Write) statement;
    Backend checked =
        new CheckedBackend(backend, semantics.transactions().readCheck(write.command()));
    planner.withSides(write.statement());
    return attempt(
        new SharedConnection(checked, workspace), workspace, run -> new Writer(write, run).write());
  }

  /** Does the work, and again from the start for as long as the attempts ask for that. */
  private <T> T attempt(SharedConnection connection, Workspace workspace, Function<Run, T> work) {
    boolean writes = source instanceof Command.Write write && write.verb() != Command.Verb.ASSIGN;
    Attempt attempt = begin(connection, workspace);
    while (true) {
      Run run = new Run(attempt, connection, workspace, semantics, planner, writes);
      try {
        return work.apply(run);
      } catch (RuntimeException failure) {
        run.discard();
        attempt = attempt.retry(failure);
      }
    }
  }

  private Attempt begin(Backend backend, Workspace workspace) {
    boolean readsOnce = !planner.readsMoreThanOnce();
    if (statement instanceof BoundStatement.Write write && !write.statement().gaps().isEmpty()) {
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

  /** One column of text, with a row for each step: the last step first, then any stored rows. */
  public Rows explain() {
    return asRows(lines(step -> ""));
  }

  /** Runs a query and drops its result. Gives what {@link #explain} does, with each step's cost. */
  public Rows analyze(Backend backend, Workspace workspace) {
    Profile profile = new Profile(workspace);
    try (RowStore result = query(backend, workspace, profile::watch).rows()) {
      String total = profile.total(result.size());
      Vector lines = lines(profile::of);
      lines.addText(total);
      return asRows(lines);
    }
  }

  private Vector lines(Function<Step, String> remark) {
    Vector lines = new Vector(0);
    if (statement instanceof BoundStatement.Write write) {
      Stream.ofNullable(write.creation())
          .forEach(creation -> addLine("Write sql: " + creation.create(), lines));
      addLine("Write sql: " + planner.withSides(write.statement()), lines);
    } else {
      explain(root((BoundStatement.Read) statement), "", remark, lines);
    }
    for (Planner.Side side : planner.sides()) {
      addLine("Store " + side.name(), lines);
      explain(side.step(), "  ", remark, lines);
    }
    return lines;
  }

  private static Rows asRows(Vector lines) {
    return Rows.of(new Batch(List.of(lines), lines.size()));
  }

  private static void explain(
      Step step, String indent, Function<Step, String> remark, Vector lines) {
    addLine(indent + step.getRelTypeName() + " " + step.details() + remark.apply(step), lines);
    step.getInputs().forEach(input -> explain(Step.of(input), indent + "  ", remark, lines));
  }

  private static void addLine(String line, Vector lines) {
    lines.addText(
        line.lines()
            .map(String::stripTrailing)
            .reduce((first, next) -> first + " " + next.strip())
            .orElse(""));
  }

  private Step root(BoundStatement.Read read) {
    if (root == null) {
      root = plan(read);
    }
    return root;
  }

  /** The query's own LIMIT replaces the session's, and the caller's maximum caps either. */
  private Step plan(BoundStatement.Read read) {
    Slice.Counting counting =
        read.countsFoundRows() ? Slice.Counting.ALL : Slice.Counting.UP_TO_LIMIT;
    Relation result = read.result();
    if (result.rows() instanceof RowSource.Limit limit) {
      return planner.plan(
          limit.input(),
          new Slice(limit.count(), limit.offset(), maxRows, counting),
          result.terms());
    }
    long cap = Math.min(maxRows, semantics.defaultLimit());
    return planner.plan(
        result.rows(),
        cap == Long.MAX_VALUE ? null : new Slice(null, null, cap, counting),
        result.terms());
  }
}
