package org.dormer.proxy.relay.emulation;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dormer.driver.stats.Meter;
import org.dormer.driver.vendor.Execution;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.protocol.Reply;
import org.dormer.proxy.protocol.ResultSetReply;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.Reporter;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.session.QueryResult;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.WindowQuery;
import org.dormer.rewriter.session.WindowWrite;
import org.jspecify.annotations.Nullable;

/** Executes one client's window statements, reports each, and keeps the diagnostics of the last. */
final class RelayExecutor {
  private final Client client;
  private final Upstream upstream;
  private final long connectionId;
  private final RunningCommands running;
  private final Reporter reporter;
  private final AtomicBoolean plainSession = new AtomicBoolean();
  private volatile @Nullable RunningCommand current;

  /** Set while the client's last statement is one that the backend did not run. */
  @Nullable Diagnostics diagnostics;

  RelayExecutor(Client client, Upstream upstream, long connectionId, RunningCommands running) {
    this.client = client;
    this.upstream = upstream;
    this.connectionId = connectionId;
    this.running = running;
    reporter = new Reporter(connectionId, client.events());
  }

  RelayChannel channel(List<Parameter> parameters) {
    return new RelayChannel(upstream, client.replies(), parameters, plainSession);
  }

  /**
   * Computes a statement's reply, and closes the channel. Until {@link #endCommand} the statement
   * can be cancelled, also while its rows are sent.
   *
   * @param flags are added to the reply's status
   */
  Reply run(Route statement, RelayChannel channel, int flags) throws SQLException {
    RunningCommand command = requireNonNull(current);
    Execution execution = channel.execution();
    command.begin(execution);
    Meter meter = execution.meter();
    long changed = 0;
    QueryResult result = null;
    try (channel) {
      if (statement instanceof WindowWrite write) {
        changed = execution.run(write, channel.backend());
      } else {
        result = execution.run((WindowQuery) statement, channel.backend(), 0);
      }
    } catch (SQLException e) {
      if (result != null) {
        result.close();
      }
      diagnostics = Diagnostics.of(e);
      reporter.failed(meter.stats(), e);
      throw e;
    } finally {
      command.evaluated();
    }
    OkPacket end = channel.outcome().toOk(changed, upstream.status() | flags);
    diagnostics =
        new Diagnostics(
            result == null ? changed : Diagnostics.NO_ROW_COUNT,
            end.warnings(),
            channel.outcome().conditions());
    return reporter.succeeded(
        meter.stats(),
        result == null
            ? end
            : new ResultSetReply(
                result.columns(), cancellable(result, execution), end, () -> check(execution)));
  }

  void beginCommand() {
    RunningCommand command = new RunningCommand(upstream, connectionId);
    current = command;
    running.add(connectionId, command);
  }

  void endCommand() {
    try (RunningCommand command = requireNonNull(current)) {
      current = null;
      running.remove(connectionId, command);
    }
  }

  /** From any thread, stops the statement that is running, and says if there is one. */
  boolean cancel(SQLException reason) {
    RunningCommand command = current;
    return command != null && command.cancel(reason);
  }

  private void check(Execution execution) {
    try {
      execution.check();
    } catch (BackendException e) {
      diagnostics = Diagnostics.of(e.error());
      throw e;
    }
  }

  private Rows cancellable(QueryResult result, Execution execution) {
    Rows rows = result.rows().scan();
    return new Rows() {
      @Override
      public @Nullable Batch next() {
        check(execution);
        return rows.next();
      }

      @Override
      public void close() {
        result.close();
      }
    };
  }
}
