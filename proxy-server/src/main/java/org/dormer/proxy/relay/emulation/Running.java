package org.dormer.proxy.relay.emulation;

import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.dormer.driver.vendor.Execution;

/** The statements that Dormer is running, by the backend's number for their connection. */
public final class Running {
  static final int QUERY_INTERRUPTED = 1317;

  private final Map<Long, Execution> executions = new ConcurrentHashMap<>();

  void add(long connectionId, Execution execution) {
    executions.put(connectionId, execution);
  }

  void remove(long connectionId, Execution execution) {
    executions.remove(connectionId, execution);
  }

  /** Follows a KILL QUERY that the backend has approved. */
  void kill(long connectionId) {
    Execution execution = executions.get(connectionId);
    if (execution != null) {
      execution.cancel(
          new SQLException("Query execution was interrupted", "70100", QUERY_INTERRUPTED));
    }
  }
}
