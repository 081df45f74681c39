package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.dormer.driver.mysql.ServerErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.LivenessCheck;
import org.dormer.proxy.relay.upstream.BackendReply;
import org.dormer.proxy.relay.upstream.Upstream;
import org.jspecify.annotations.Nullable;

/**
 * A command that a worker is running, which other threads can cancel. A cancel that arrives during
 * parsing applies to the command's window statements, and to no later command.
 */
final class RunningCommand implements AutoCloseable {
  /** The server ignores one that finds it between two requests. */
  private static final int KILLS_PER_REQUEST = 4;

  private static final long KILL_INTERVAL_MILLIS = 25;

  private final Upstream upstream;
  private final long connectionId;
  private @Nullable Execution execution;
  private @Nullable SQLException stopped;
  private volatile CountDownLatch evaluated = new CountDownLatch(1);

  RunningCommand(Upstream upstream, long connectionId) {
    this.upstream = upstream;
    this.connectionId = connectionId;
  }

  /** The command's next window statement begins. */
  synchronized void begin(Execution next) {
    if (execution != null) {
      execution.close();
      evaluated = new CountDownLatch(1);
    }
    execution = next;
    if (stopped != null) {
      next.cancel(stopped);
    }
  }

  /** The statement needs no more of the backend, though its rows may have yet to be sent. */
  void evaluated() {
    evaluated.countDown();
  }

  /** Says whether a window statement has begun. */
  synchronized boolean cancel(SQLException reason) {
    stopped = reason;
    if (execution != null) {
      execution.cancel(reason);
    }
    return execution != null;
  }

  /**
   * Follows a KILL QUERY that the backend has approved, on the worker of the client that sent it.
   * With no password of its own, the proxy has only that client's connection to ask whether this
   * one is dead, and only until the KILL is answered.
   */
  void kill(Upstream killer) {
    cancel(
        new SQLException(
            "Query execution was interrupted", "70100", ServerErrors.QUERY_INTERRUPTED));
    if (killer == upstream) {
      return;
    }
    killPipeline(killer);
    if (new LivenessCheck(evaluated, upstream::currentWait)
        .findsConnectionDead(() -> mayBeBusy(killer))) {
      abandon();
    }
  }

  /** A KILL ends one request of a pipeline, and the next may wait for the same lock. */
  private void killPipeline(Upstream killer) {
    byte[] kill = ("KILL QUERY " + connectionId).getBytes(US_ASCII);
    try {
      for (int i = 0;
          i < KILLS_PER_REQUEST * upstream.pipelined()
              && !evaluated.await(KILL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
          i++) {
        upstream.duringPipeline(() -> send(kill, killer));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void send(byte[] kill, Upstream killer) {
    try {
      BackendReply.toQuery(kill, killer).finish();
    } catch (SQLException gone) {
      // One of the two connections has ended.
    }
  }

  /** The KILL found the connection. An account may have the right to that, and not see it. */
  private boolean mayBeBusy(Upstream probe) {
    try {
      byte[] processListQuery =
          LivenessCheck.processListQuery(connectionId, false).getBytes(US_ASCII);
      return BackendReply.toQuery(processListQuery, probe).strings().isEmpty();
    } catch (SQLException unanswered) {
      return true;
    }
  }

  private synchronized void abandon() {
    if (execution != null) {
      execution.abandon(Upstream.lostError());
    }
    upstream.closeSocket();
  }

  @Override
  public synchronized void close() {
    evaluated();
    if (execution != null) {
      execution.close();
    }
  }
}
