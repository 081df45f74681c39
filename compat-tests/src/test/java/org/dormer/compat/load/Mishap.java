package org.dormer.compat.load;

import java.sql.SQLException;
import java.sql.Statement;

/** What a client does to a statement of its own. */
enum Mishap {
  NONE,
  CANCEL,
  KILL_QUERY,
  DISCONNECT;

  private static final int QUERY_INTERRUPTED = 1317;

  void strike(Line line, Statement statement) throws SQLException {
    switch (this) {
      case NONE -> {}
      case CANCEL -> statement.cancel();
      case KILL_QUERY -> line.killQuery();
      case DISCONNECT -> line.drop();
    }
  }

  boolean explains(Exception error) {
    return switch (this) {
      case NONE -> false;
      case CANCEL, KILL_QUERY ->
          error instanceof SQLException failure
              && (failure.getErrorCode() == QUERY_INTERRUPTED
                  || failure.getClass().getSimpleName().equals("MySQLStatementCancelledException"));
      // Connector/J clears its fields under the thread that reads, so any exception may follow.
      case DISCONNECT -> true;
    };
  }
}
