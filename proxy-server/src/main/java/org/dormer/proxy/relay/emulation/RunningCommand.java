package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import org.dormer.driver.mysql.ServerErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.LivenessCheck;
import org.dormer.proxy.relay.upstream.BackendReply;
import org.dormer.proxy.relay.upstream.Upstream;
import org.jspecify.annotations.Nullable;

/**
 * One command on a worker, as other threads stop it. A cancel that comes while its text is still
 * being read holds for the window statements in it, and for no later command.
 */
final class RunningCommand implements AutoCloseable {
  private final Upstream upstream;
  private final long connectionId;
  private @Nullable Execution execution;
  private @Nullable SQLException stopped;
  private volatile CountDownLatch computed = new CountDownLatch(1);

  RunningCommand(Upstream upstream, long connectionId) {
    this.upstream = upstream;
    this.connectionId = connectionId;
  }

  /** The command's next window statement begins. */
  synchronized void begin(Execution next) {
    if (execution != null) {
      execution.close();
      computed = new CountDownLatch(1);
    }
    execution = next;
    if (stopped != null) {
      next.cancel(stopped);
    }
  }

  /** The statement needs no more of the backend, though its rows may have yet to be sent. */
  void computed() {
    computed.countDown();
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
    if (killer != upstream
        && new LivenessCheck(computed, upstream::currentWait)
            .findsSilence(() -> mayBeAtWork(killer))) {
      giveUp();
    }
  }

  /** The KILL found the connection. An account may have the right to that, and not see it. */
  private boolean mayBeAtWork(Upstream witness) {
    try {
      byte[] question = LivenessCheck.question(connectionId, false).getBytes(US_ASCII);
      return BackendReply.toQuery(question, witness).strings().isEmpty();
    } catch (SQLException unanswered) {
      return true;
    }
  }

  private synchronized void giveUp() {
    if (execution != null) {
      execution.giveUp(Upstream.lostError());
    }
    upstream.cut();
  }

  @Override
  public synchronized void close() {
    computed();
    if (execution != null) {
      execution.close();
    }
  }
}
