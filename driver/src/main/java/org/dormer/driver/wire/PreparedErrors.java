package org.dormer.driver.wire;

import java.sql.SQLException;
import java.util.Set;

/** The errors of a prepared query that may yet run as text. */
public final class PreparedErrors {
  private static final Set<Integer> CANNOT_PREPARE =
      Set.of(
          1047, // Unknown command.
          1105, // Unknown error, which is what most proxies send.
          1295, // Not supported in the prepared statement protocol.
          1390, // Too many placeholders.
          1461); // max_prepared_stmt_count is reached.

  private static final int UNKNOWN_COLUMN = 1054;

  private PreparedErrors() {}

  public static boolean declinesToPrepare(SQLException error) {
    return CANNOT_PREPARE.contains(error.getErrorCode());
  }

  /** MySQL 5.7 can lose a column of nested derived tables between preparing and executing. */
  public static boolean mayBeLostColumn(SQLException error) {
    return error.getErrorCode() == UNKNOWN_COLUMN;
  }
}
