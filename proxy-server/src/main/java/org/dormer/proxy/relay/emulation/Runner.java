package org.dormer.proxy.relay.emulation;

import java.sql.SQLException;
import java.util.List;
import org.dormer.driver.vendor.Execution;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.proxy.protocol.Ok;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.protocol.Reply;
import org.dormer.proxy.protocol.Result;
import org.dormer.proxy.relay.emulation.Figures.Phase;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.proxy.server.Client;
import org.dormer.rewriter.QueryResult;
import org.dormer.rewriter.Route;
import org.dormer.rewriter.WindowQuery;
import org.dormer.rewriter.WindowWrite;
import org.dormer.rewriter.backend.BackendException;
import org.jspecify.annotations.Nullable;

/** Runs one client's window statements, reports each, and remembers the last. */
final class Runner {
  private final Client client;
  private final Upstream upstream;
  private final long connectionId;
  private final Running running;
  private volatile @Nullable Execution current;

  /** Set while the client's last statement is one that the backend did not run. */
  @Nullable Diagnostics diagnostics;

  Runner(Client client, Upstream upstream, long connectionId, Running running) {
    this.client = client;
    this.upstream = upstream;
    this.connectionId = connectionId;
    this.running = running;
  }

  RelayBackend backend(List<Parameter> parameters) {
    return new RelayBackend(upstream, client.replies(), parameters);
  }

  /**
   * Computes a statement's reply, and closes the backend. Until {@link #endCommand} the statement
   * can be cancelled, also while its rows are sent.
   *
   * @param flags are added to the reply's status
   */
  Reply run(Route statement, RelayBackend backend, int flags) throws SQLException {
    endCommand();
    Execution execution = backend.execution();
    current = execution;
    running.add(connectionId, execution);
    Figures figures = backend.figures();
    figures.enter(Phase.EVALUATE);
    QueryResult result = null;
    try (backend) {
      if (statement instanceof WindowWrite write) {
        figures.rows = write.execute(backend, execution::check);
        figures.bytesSpilled = write.bytesSpilled();
      } else {
        result = ((WindowQuery) statement).execute(backend, 0, execution::check);
        figures.bytesSpilled = result.bytesSpilled();
      }
    } catch (SQLException e) {
      if (result != null) {
        result.close();
      }
      figures.errorCode = e.getErrorCode();
      diagnostics = Diagnostics.of(e);
      client.report(figures.toReport(connectionId));
      throw e;
    }
    figures.enter(Phase.SERVE);
    Ok end = backend.effects().toOk(figures.rows, upstream.status() | flags);
    diagnostics =
        new Diagnostics(
            result == null ? figures.rows : Diagnostics.NO_ROW_COUNT,
            end.warnings(),
            backend.effects().conditions());
    if (result == null) {
      client.report(figures.toReport(connectionId));
      return end;
    }
    return new Result(result.columns(), new Served(result, execution, figures), end);
  }

  void endCommand() {
    Execution execution = current;
    if (execution != null) {
      current = null;
      running.remove(connectionId, execution);
      execution.close();
    }
  }

  /** From any thread, stops the statement that is running, if there is one. */
  void cancel(SQLException reason) {
    Execution execution = current;
    if (execution != null) {
      execution.cancel(reason);
    }
  }

  private final class Served implements Rows {
    private final QueryResult result;
    private final Rows rows;
    private final Execution execution;
    private final Figures figures;

    Served(QueryResult result, Execution execution, Figures figures) {
      this.result = result;
      this.rows = result.rows().scan();
      this.execution = execution;
      this.figures = figures;
    }

    @Override
    public @Nullable Batch next() {
      try {
        execution.check();
      } catch (BackendException e) {
        figures.errorCode = e.error().getErrorCode();
        diagnostics = Diagnostics.of(e.error());
        throw e;
      }
      Batch batch = rows.next();
      figures.rows += batch == null ? 0 : batch.size();
      return batch;
    }

    @Override
    public void close() {
      result.close();
      client.report(figures.toReport(connectionId));
    }
  }
}
