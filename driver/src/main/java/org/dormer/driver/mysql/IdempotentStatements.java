package org.dormer.driver.mysql;

import java.sql.SQLException;
import java.util.regex.Pattern;

/** Gets Dormer's own statements past a KILL QUERY, so that they leave the session as it was. */
public final class IdempotentStatements {
  /** Not COMMIT: one that is killed rolls back, so a second would succeed with nothing to do. */
  private static final Pattern IDEMPOTENT =
      Pattern.compile("(SET|DO|DROP|ROLLBACK|RELEASE|UNLOCK|USE) ");

  public interface Sender {
    void send() throws SQLException;
  }

  private IdempotentStatements() {}

  /** Sends a statement, and once more if it is killed and can safely be repeated. */
  public static void retryIfKilled(String sql, Sender sender) throws SQLException {
    try {
      sender.send();
    } catch (SQLException e) {
      if (!ServerErrors.isKill(e) || !IDEMPOTENT.matcher(sql).lookingAt()) {
        throw e;
      }
      sender.send();
    }
  }
}
