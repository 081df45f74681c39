package org.dormer.rewriter.syntax;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;

/** The kinds of error that Dormer itself reports, with MySQL 8's code and SQLSTATE for each. */
public enum Problem {
  SYNTAX(1064, "42000"),
  /** Not {@code 0A000}: connection pools take that for a broken connection. */
  UNSUPPORTED(1235, "42000"),
  DUPLICATE_TABLE(1066, "42000"),
  COLUMN_COUNT(1222, "21000"),
  COLUMN_LIST(1353, "HY000"),
  DIVISION_BY_ZERO(1365, "22012"),
  DATA_TOO_LONG(1406, "22001"),
  JSON_NULL_NAME(3158, "22032"),
  BITWISE_LENGTHS(3513, "HY000"),
  BITWISE_TOO_LONG(3514, "HY000"),
  RECURSION_WITHOUT_UNION(3573, "HY000"),
  RECURSION_WITHOUT_START(3574, "HY000"),
  RECURSION_WITH_AGGREGATE(3575, "HY000"),
  RECURSION_MISPLACED(3577, "HY000"),
  RECURSION_TOO_DEEP(3636, "HY000"),
  UNKNOWN_COLUMN(1054, "42S22"),
  AMBIGUOUS_COLUMN(1052, "23000"),
  GROUP_BY_WINDOW(1056, "42000"),
  WRONG_ARGUMENTS(1210, "HY000"),
  WRONG_TYPE_FOR_VARIABLE(1232, "42000"),
  OUT_OF_RANGE(1690, "22003"),
  OUT_OF_RESOURCES(1041, "HY000"),
  ORDER_BY_NOT_IN_DISTINCT(3065, "HY000"),
  UNKNOWN_WINDOW(3579, "HY000"),
  CIRCULAR_WINDOW(3580, "HY000"),
  REDEFINED_PARTITION(3581, "HY000"),
  INHERITED_FRAME(3582, "HY000"),
  REDEFINED_ORDER(3583, "HY000"),
  FRAME_START(3584, "HY000"),
  FRAME_END(3585, "HY000"),
  FRAME(3586, "HY000"),
  RANGE_ORDER(3587, "HY000"),
  RANGE_NEEDS_INTERVAL(3588, "HY000"),
  RANGE_NEEDS_NUMBER(3589, "HY000"),
  DUPLICATE_WINDOW(3591, "HY000"),
  WINDOW_ORDER_BY_POSITION(3592, "HY000"),
  MISPLACED_WINDOW(3593, "HY000"),
  WINDOW_IN_WINDOW(3595, "HY000"),
  ROWS_WITH_INTERVAL(3596, "HY000");

  private final int code;
  private final String state;

  Problem(int code, String state) {
    this.code = code;
    this.state = state;
  }

  /** The error as Connector/J would class it. */
  public SQLException toSqlException(String message) {
    return switch (state.substring(0, 2)) {
      case "42" -> new SQLSyntaxErrorException(message, state, code);
      case "22" -> new SQLDataException(message, state, code);
      default -> new SQLException(message, state, code);
    };
  }
}
