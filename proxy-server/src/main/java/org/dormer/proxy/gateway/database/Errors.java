package org.dormer.proxy.gateway.database;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.dormer.proxy.gateway.statement.Failure;
import org.dormer.proxy.gateway.statement.Flavor;

/** Gives a database's errors the codes by which MySQL's clients know them. */
final class Errors {
  /** sqlite-jdbc sets no SQLSTATE, and has one code for all errors in a statement's text. */
  private static final List<Map.Entry<String, Failure>> BY_SQLITE_MESSAGE =
      List.of(
          Map.entry("[SQLITE_CONSTRAINT_PRIMARYKEY]", Failure.DUPLICATE_KEY),
          Map.entry("[SQLITE_CONSTRAINT_UNIQUE]", Failure.DUPLICATE_KEY),
          Map.entry("[SQLITE_CONSTRAINT_NOTNULL]", Failure.NULL_NOT_ALLOWED),
          Map.entry("[SQLITE_CONSTRAINT_FOREIGNKEY]", Failure.FOREIGN_KEY),
          Map.entry("[SQLITE_CONSTRAINT_CHECK]", Failure.CHECK_VIOLATED),
          Map.entry("[SQLITE_BUSY", Failure.LOCK_TIMEOUT),
          Map.entry("[SQLITE_READONLY]", Failure.READ_ONLY),
          Map.entry("(no such table:", Failure.UNKNOWN_TABLE),
          Map.entry("(no such column:", Failure.UNKNOWN_COLUMN),
          Map.entry(" already exists)", Failure.TABLE_EXISTS),
          Map.entry(": syntax error)", Failure.SYNTAX));

  private static final Map<String, Failure> BY_STATE =
      Map.of(
          "23502", Failure.NULL_NOT_ALLOWED,
          "23503", Failure.FOREIGN_KEY,
          "23505", Failure.DUPLICATE_KEY,
          "40001", Failure.DEADLOCK,
          "42S01", Failure.TABLE_EXISTS,
          "42S02", Failure.UNKNOWN_TABLE,
          "42S22", Failure.UNKNOWN_COLUMN);

  private Errors() {}

  static SQLException interrupted() {
    return Failure.INTERRUPTED.because("Query execution was interrupted");
  }

  static SQLException forClient(SQLException error, Flavor flavor) {
    String message = String.valueOf(error.getMessage());
    String state = error.getSQLState();
    boolean hasState = state != null && state.length() == 5;
    if (hasState && error.getErrorCode() > 0 && flavor != Flavor.STANDARD) {
      return error; // It is MySQL's own, or Dormer's.
    } else if (hasState) {
      Failure known = BY_STATE.get(state);
      return known != null ? known.because(message) : Failure.OTHER.because(message, state);
    }
    return BY_SQLITE_MESSAGE.stream()
        .filter(sign -> message.contains(sign.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(Failure.OTHER)
        .because(message);
  }
}
