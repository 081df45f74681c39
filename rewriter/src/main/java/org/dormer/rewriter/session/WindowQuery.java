package org.dormer.rewriter.session;

import java.sql.SQLException;
import java.util.List;
import java.util.function.LongConsumer;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.execution.Executor;
import org.dormer.rewriter.session.cache.PlannedStatement;
import org.dormer.rewriter.syntax.Command.Explain;

/** A statement that returns rows, and that Dormer runs. It can be executed many times. */
public final class WindowQuery implements Route {
  private final InterceptedStatement statement;
  private final LongConsumer foundRows;

  WindowQuery(InterceptedStatement statement, LongConsumer foundRows) {
    this.statement = statement;
    this.foundRows = foundRows;
  }

  public int parameterCount() {
    return statement.parameterCount();
  }

  /** The columns of the result. This pulls no rows, and parameters need no values. */
  public List<Column> describe(Backend backend) throws SQLException {
    return statement.withPlan(backend, Long.MAX_VALUE, (prepared, unused) -> columns(prepared));
  }

  /**
   * Computes the whole result, so the connection is free again when this returns.
   *
   * @param maxRows the most rows wanted, or 0 for all
   * @param checkpoint is run often; to stop the work, it throws a {@link BackendException}
   */
  public QueryResult execute(Backend backend, long maxRows, Runnable checkpoint)
      throws SQLException {
    return statement.withPlan(
        backend,
        maxRows > 0 ? maxRows : Long.MAX_VALUE,
        (prepared, target) ->
            prepared.plan().readsMoreThanOnce()
                ? target.inOneSnapshot(() -> run(prepared, target, checkpoint))
                : run(prepared, target, checkpoint));
  }

  private QueryResult run(PlannedStatement prepared, Backend backend, Runnable checkpoint) {
    Workspace workspace = statement.workspace(checkpoint);
    boolean done = false;
    try {
      RowStore rows;
      if (prepared.explain() == Explain.ANALYZE) {
        rows = RowStore.drain(prepared.executor().analyze(backend, workspace), workspace);
      } else if (prepared.explain() == Explain.PLAN) {
        rows = RowStore.drain(prepared.executor().explain(backend), workspace);
      } else {
        Executor.Answer answer = prepared.executor().query(backend, workspace);
        foundRows.accept(answer.foundRows());
        rows = answer.rows();
      }
      backend.flush(); // While a failure still frees the rows.
      List<Column> columns = statement.dialect().fitted(columns(prepared), rows);
      done = true;
      return new QueryResult(columns, rows, workspace);
    } finally {
      if (!done) {
        workspace.close();
      }
    }
  }

  private List<Column> columns(PlannedStatement prepared) {
    return prepared.explain() == Explain.NOTHING
            && prepared.statement() instanceof BoundStatement.Read read
        ? statement.labelled(read.result().columns())
        : List.of(
            new Column("plan", prepared.semantics().windows().type(WindowRules.Result.TEXT), null));
  }
}
