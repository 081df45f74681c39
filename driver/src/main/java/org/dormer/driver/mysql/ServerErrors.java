package org.dormer.driver.mysql;

import java.sql.SQLException;
import java.util.Set;

/** Classifies a MySQL server's errors by their codes, since each client maps them differently. */
public final class ServerErrors {
  public static final int QUERY_INTERRUPTED = 1317;

  private static final int UNKNOWN_COLUMN = 1054;

  private static final Set<Integer> CANNOT_PREPARE =
      Set.of(
          1047, // Unknown command.
          1105, // Unknown error, which is what most proxies send.
          1295, // Not supported in the prepared statement protocol.
          1390, // Too many placeholders.
          1461); // max_prepared_stmt_count is reached.

  private static final Set<Integer> TIMEOUTS =
      Set.of(
          1205, // Lock wait timeout.
          3024); // max_execution_time.

  private ServerErrors() {}

  /** Whether a KILL QUERY has ended the statement. */
  public static boolean isKill(SQLException error) {
    return error.getErrorCode() == QUERY_INTERRUPTED;
  }

  /** Whether a code is that of a kill or a timeout. */
  static boolean isStop(int code) {
    return code == QUERY_INTERRUPTED || TIMEOUTS.contains(code);
  }

  /** Whether a statement that could not be prepared may yet run as text. */
  static boolean declinesToPrepare(int code) {
    return CANNOT_PREPARE.contains(code);
  }

  /** MySQL 5.7 can lose a column of nested derived tables between preparing and executing. */
  static boolean mayBeLostColumn(SQLException error) {
    return error.getErrorCode() == UNKNOWN_COLUMN;
  }

  /** These have the general SQLSTATE HY000, which does not show that they are transient. */
  static boolean isTimeout(SQLException error) {
    return TIMEOUTS.contains(error.getErrorCode());
  }
}
