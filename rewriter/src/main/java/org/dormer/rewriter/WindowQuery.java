package org.dormer.rewriter;

import java.sql.SQLException;
import java.util.List;
import java.util.function.LongConsumer;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.bind.BoundQuery;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.plan.Plan;
import org.dormer.rewriter.plan.Run;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Tokens;

/**
 * A statement that Dormer runs. It is planned anew for each execution, so it always follows the
 * current tables, settings and parameter types.
 */
public final class WindowQuery implements Route {
  private final String sql;
  private final int parameterCount;
  private final Dialect dialect;
  private final Settings settings;
  private final LongConsumer foundRows;

  WindowQuery(
      String sql, int parameterCount, Dialect dialect, Settings settings, LongConsumer foundRows) {
    this.sql = sql;
    this.parameterCount = parameterCount;
    this.dialect = dialect;
    this.settings = settings;
    this.foundRows = foundRows;
  }

  public int parameterCount() {
    return parameterCount;
  }

  /** The columns of the result. This pulls no rows, and parameters need no values. */
  public List<Column> describe(Backend backend) throws SQLException {
    return Errors.translate(dialect, () -> prepare(backend).columns());
  }

  /**
   * Computes the whole result, so the connection is free again when this returns.
   *
   * @param maxRows the most rows wanted, or 0 for all
   * @param checkpoint is run often; to stop the work, it throws a {@link BackendException}
   */
  public QueryResult execute(Backend backend, long maxRows, Runnable checkpoint)
      throws SQLException {
    return Errors.translate(
        dialect,
        () -> run(prepare(backend), backend, maxRows > 0 ? maxRows : Long.MAX_VALUE, checkpoint));
  }

  private Prepared prepare(Backend backend) {
    Semantics semantics = dialect.open(backend);
    Query query = Query.parse(new Tokens(sql, semantics.grammar()));
    return new Prepared(
        query.explain(), BoundQuery.of(query.select(), semantics, backend), semantics);
  }

  private QueryResult run(Prepared prepared, Backend backend, long maxRows, Runnable checkpoint) {
    Plan plan = new Plan(prepared.query(), prepared.semantics(), maxRows);
    Workspace workspace =
        new Workspace(settings.memory(), settings.spillDir(), settings.spillLimit(), checkpoint);
    boolean done = false;
    try {
      Run run = new Run(backend, workspace);
      RowStore rows =
          RowStore.drain(prepared.explain() ? plan.explain() : plan.open(run), workspace);
      foundRows.accept(Math.max(rows.size(), run.foundRows()));
      done = true;
      return new QueryResult(prepared.columns(), rows, workspace);
    } finally {
      if (!done) {
        workspace.close();
      }
    }
  }

  private record Prepared(boolean explain, BoundQuery query, Semantics semantics) {
    List<Column> columns() {
      return explain
          ? List.of(new Column("plan", semantics.windows().type(WindowRules.Result.TEXT), null))
          : query.columns();
    }
  }
}
