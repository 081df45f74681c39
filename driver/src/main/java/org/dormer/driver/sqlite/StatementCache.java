package org.dormer.driver.sqlite;

import static java.util.Objects.requireNonNull;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An LRU cache of Dormer's own compiled statements. They hold no lock, and SQLite recompiles them
 * after a schema change.
 */
final class StatementCache {
  private static final int MAX_STATEMENTS = 32;

  /** A program takes about fifty bytes for each character of its text. */
  private static final int MAX_CHARACTERS = 64 << 10;

  /** In LRU order. */
  private final Map<String, PreparedStatement> statements = new LinkedHashMap<>();

  private int characters;

  /** The statement for a text, which the caller must close or give back. */
  @Nullable PreparedStatement take(String sql) {
    PreparedStatement statement = statements.remove(sql);
    characters -= statement == null ? 0 : sql.length();
    return statement;
  }

  /** Takes a statement whose result is closed. */
  void give(String sql, PreparedStatement statement) throws SQLException {
    // An EXPLAIN never runs its program, and so does not notice that the schema has changed.
    if (sql.length() > MAX_CHARACTERS || sql.startsWith("EXPLAIN") || statements.containsKey(sql)) {
      statement.close();
      return;
    }
    statement.clearParameters();
    statements.put(sql, statement);
    characters += sql.length();
    while (statements.size() > MAX_STATEMENTS || characters > MAX_CHARACTERS) {
      requireNonNull(take(statements.keySet().iterator().next())).close();
    }
  }

  void close() throws SQLException {
    for (PreparedStatement statement : statements.values()) {
      statement.close();
    }
    statements.clear();
    characters = 0;
  }
}
