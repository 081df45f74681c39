package org.dormer.proxy.gateway.session;

import java.sql.SQLException;
import org.dormer.proxy.gateway.database.ClientConnection;
import org.dormer.proxy.gateway.statement.TokenCursor;

/** Runs BEGIN, START TRANSACTION, COMMIT or ROLLBACK. */
record TransactionStatement(TokenCursor words, ClientConnection connection) {
  void run() throws SQLException {
    if (words.take("COMMIT")) {
      end();
      connection.commit();
    } else if (words.take("ROLLBACK")) {
      end();
      connection.rollback();
    } else {
      if (!words.take("BEGIN")) {
        words.expect("START", "TRANSACTION");
      }
      boolean readOnly =
          words.take("READ", "ONLY") || (!words.take("READ", "WRITE") && connection.readOnly());
      end();
      connection.begin(readOnly);
    }
  }

  private void end() throws SQLException {
    if (!words.take("WORK")) {
      words.take("TRANSACTION");
    }
    words.expectEnd();
  }
}
