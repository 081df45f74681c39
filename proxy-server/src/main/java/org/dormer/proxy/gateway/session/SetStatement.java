package org.dormer.proxy.gateway.session;

import java.sql.SQLException;
import org.dormer.proxy.gateway.statement.DatabaseKind;
import org.dormer.proxy.gateway.statement.MySqlError;
import org.dormer.proxy.gateway.statement.TokenCursor;

/** Runs what follows SET. */
record SetStatement(TokenCursor words, SystemVariables variables, DatabaseKind databaseKind) {
  void run() throws SQLException {
    do {
      boolean session = words.take("SESSION") || words.take("LOCAL");
      if (words.take("TRANSACTION")) {
        do {
          characteristic(session);
        } while (words.take(","));
      } else if (words.take("NAMES") || words.take("CHARSET") || words.take("CHARACTER", "SET")) {
        names();
      } else {
        assignment();
      }
    } while (words.take(","));
    words.expectEnd();
  }

  private void characteristic(boolean session) throws SQLException {
    boolean isolation = words.take("ISOLATION", "LEVEL");
    // On SQLite a level changes nothing, so it does not matter how long it lasts.
    if (!session && !(isolation && databaseKind == DatabaseKind.SQLITE)) {
      throw MySqlError.UNSUPPORTED.because(
          "The gateway needs SET SESSION TRANSACTION, or START TRANSACTION READ ONLY.");
    } else if (isolation) {
      variables.set(
          "transaction_isolation",
          words.take("SERIALIZABLE") ? "SERIALIZABLE" : words.text() + "-" + words.text());
    } else if (words.take("READ", "ONLY")) {
      variables.set("transaction_read_only", "1");
    } else {
      words.expect("READ", "WRITE");
      variables.set("transaction_read_only", "0");
    }
  }

  private void names() throws SQLException {
    String charset = words.text();
    if (words.take("COLLATE")) {
      words.text();
    }
    variables.set("character_set_client", charset);
    variables.set("character_set_results", charset);
  }

  private void assignment() throws SQLException {
    String name = words.text();
    if (!words.take(":=")) {
      words.expect("=");
    }
    variables.set(name, words.expression());
  }
}
