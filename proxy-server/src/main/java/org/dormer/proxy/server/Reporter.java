package org.dormer.proxy.server;

import java.sql.SQLException;
import java.time.Duration;
import org.dormer.driver.stats.ExecutionStats;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.proxy.protocol.ErrPacket;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.Reply;
import org.dormer.proxy.protocol.ResultSetReply;
import org.dormer.rewriter.backend.BackendException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs and counts the statements that Dormer ran for one connection, each once. */
public record Reporter(long connectionId, Events events) {
  private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);

  public void failed(ExecutionStats stats, SQLException error) {
    report(ErrPacket.code(error), 0, stats, Duration.ZERO);
  }

  /** Returns the reply to send. A result is reported when its rows are closed. */
  public Reply succeeded(ExecutionStats stats, Reply reply) {
    if (reply instanceof ResultSetReply result) {
      return new ResultSetReply(
          result.columns(), new Served(result.rows(), stats), result.end(), result.checkpoint());
    }
    report(0, ((OkPacket) reply).affectedRows(), stats, Duration.ZERO);
    return reply;
  }

  private void report(int errorCode, long rows, ExecutionStats stats, Duration serve) {
    QueryReport report = new QueryReport(connectionId, errorCode, rows, stats, serve);
    LOG.info(report.toLogLine());
    events.emulated(report);
  }

  private final class Served implements Rows {
    private final Rows rows;
    private final ExecutionStats stats;
    private final long start = System.nanoTime();
    private long count;
    private int errorCode;

    Served(Rows rows, ExecutionStats stats) {
      this.rows = rows;
      this.stats = stats;
    }

    @Override
    public @Nullable Batch next() {
      try {
        Batch batch = rows.next();
        count += batch == null ? 0 : batch.size();
        return batch;
      } catch (BackendException e) {
        errorCode = ErrPacket.code(e.error());
        throw e;
      }
    }

    @Override
    public void close() {
      rows.close();
      report(errorCode, count, stats, Duration.ofNanos(System.nanoTime() - start));
    }
  }
}
