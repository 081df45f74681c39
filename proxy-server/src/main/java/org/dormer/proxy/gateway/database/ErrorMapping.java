package org.dormer.proxy.gateway.database;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.dormer.proxy.gateway.statement.DatabaseKind;
import org.dormer.proxy.gateway.statement.MySqlError;

/** Gives a database's errors the codes by which MySQL's clients know them. */
final class ErrorMapping {
  /** sqlite-jdbc sets no SQLSTATE, and has one code for all errors in a statement's text. */
  private static final List<Map.Entry<String, MySqlError>> BY_SQLITE_MESSAGE =
      List.of(
          Map.entry("[SQLITE_CONSTRAINT_PRIMARYKEY]", MySqlError.DUPLICATE_KEY),
          Map.entry("[SQLITE_CONSTRAINT_UNIQUE]", MySqlError.DUPLICATE_KEY),
          Map.entry("[SQLITE_CONSTRAINT_NOTNULL]", MySqlError.NULL_NOT_ALLOWED),
          Map.entry("[SQLITE_CONSTRAINT_FOREIGNKEY]", MySqlError.FOREIGN_KEY),
          Map.entry("[SQLITE_CONSTRAINT_CHECK]", MySqlError.CHECK_VIOLATED),
          Map.entry("[SQLITE_BUSY", MySqlError.LOCK_TIMEOUT),
          Map.entry("[SQLITE_READONLY]", MySqlError.READ_ONLY),
          Map.entry("(no such table:", MySqlError.UNKNOWN_TABLE),
          Map.entry("(no such column:", MySqlError.UNKNOWN_COLUMN),
          Map.entry(" already exists)", MySqlError.TABLE_EXISTS),
          Map.entry(": syntax error)", MySqlError.SYNTAX));

  private static final Map<String, MySqlError> BY_STATE =
      Map.of(
          "23502", MySqlError.NULL_NOT_ALLOWED,
          "23503", MySqlError.FOREIGN_KEY,
          "23505", MySqlError.DUPLICATE_KEY,
          "40001", MySqlError.DEADLOCK,
          "42S01", MySqlError.TABLE_EXISTS,
          "42S02", MySqlError.UNKNOWN_TABLE,
          "42S22", MySqlError.UNKNOWN_COLUMN);

  private ErrorMapping() {}

  static SQLException interrupted() {
    return MySqlError.INTERRUPTED.because("Query execution was interrupted");
  }

  static SQLException forClient(SQLException error, DatabaseKind databaseKind) {
    String message = String.valueOf(error.getMessage());
    String state = error.getSQLState();
    boolean hasState = state != null && state.length() == 5;
    if (hasState && error.getErrorCode() > 0 && databaseKind != DatabaseKind.STANDARD) {
      return error; // It is MySQL's own, or Dormer's.
    } else if (hasState) {
      MySqlError known = BY_STATE.get(state);
      return known != null ? known.because(message) : MySqlError.OTHER.because(message, state);
    }
    return BY_SQLITE_MESSAGE.stream()
        .filter(sign -> message.contains(sign.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(MySqlError.OTHER)
        .because(message);
  }
}
