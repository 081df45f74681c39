package org.dormer.compat.faults;

import java.sql.Connection;
import java.sql.Statement;
import java.util.concurrent.FutureTask;

/** The ways in which a caller stops a statement from another thread. */
enum Stop {
  CANCEL,
  TIMEOUT,
  CLOSE_STATEMENT,
  CLOSE_CONNECTION;

  /** Returns once the stop has been asked for. Closing may go on to wait for the statement. */
  Thread request(Rig rig) throws Exception {
    Thread thread = start(rig);
    Rig.await(
        "the request",
        () ->
            thread.getState() != Thread.State.RUNNABLE
                && thread.getState() != Thread.State.TIMED_WAITING);
    return thread;
  }

  /** Returns at once. Through a relay, a cancel is answered when the statement has stopped. */
  Thread start(Rig rig) {
    Statement statement = rig.statement;
    Thread thread = new Thread(new FutureTask<>(() -> apply(rig.connection, statement)), "stop");
    thread.start();
    return thread;
  }

  private Void apply(Connection connection, Statement statement) throws Exception {
    switch (this) {
      case CANCEL -> statement.cancel();
      case TIMEOUT -> Thread.sleep(1000L * statement.getQueryTimeout());
      case CLOSE_STATEMENT -> statement.close();
      case CLOSE_CONNECTION -> connection.close();
    }
    return null;
  }
}
