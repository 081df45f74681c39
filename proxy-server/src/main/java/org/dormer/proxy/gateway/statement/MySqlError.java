package org.dormer.proxy.gateway.statement;

import java.sql.SQLException;

/** MySQL's error codes and SQLSTATEs, which clients act on. */
public enum MySqlError {
  TOO_MANY_CONNECTIONS(1040, "08004"),
  OUT_OF_RESOURCES(1041, "HY000"),
  ACCESS_DENIED(1045, "28000"),
  UNKNOWN_COMMAND(1047, "08S01"),
  NULL_NOT_ALLOWED(1048, "23000"),
  UNKNOWN_DATABASE(1049, "42000"),
  TABLE_EXISTS(1050, "42S01"),
  UNKNOWN_COLUMN(1054, "42S22"),
  DUPLICATE_KEY(1062, "23000"),
  SYNTAX(1064, "42000"),
  EMPTY(1065, "42000"),
  UNKNOWN_THREAD(1094, "HY000"),
  OTHER(1105, "HY000"),
  UNKNOWN_CHARACTER_SET(1115, "42000"),
  UNKNOWN_TABLE(1146, "42S02"),
  UNKNOWN_VARIABLE(1193, "HY000"),
  LOCK_TIMEOUT(1205, "HY000"),
  DEADLOCK(1213, "40001"),
  WRONG_VALUE(1231, "42000"),
  UNSUPPORTED(1235, "42000"),
  INVALID_TEXT(1300, "HY000"),
  INTERRUPTED(1317, "70100"),
  UNREACHABLE(1429, "HY000"),
  FOREIGN_KEY(1452, "23000"),
  IN_TRANSACTION(1568, "25001"),
  READ_ONLY(1792, "25006"),
  CHECK_VIOLATED(3819, "HY000");

  private final int code;
  private final String state;

  MySqlError(int code, String state) {
    this.code = code;
    this.state = state;
  }

  public boolean is(SQLException error) {
    return error.getErrorCode() == code;
  }

  public SQLException because(String message) {
    return because(message, state);
  }

  public SQLException because(String message, String otherState) {
    return new SQLException(message, otherState, code);
  }
}
