package org.dormer.driver.sqlite;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.dormer.driver.result.Cell;
import org.dormer.driver.result.Getter;
import org.dormer.evaluator.column.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Converts a value with sqlite-jdbc's own getters, by binding it to {@code SELECT ?}. No statement
 * stays active between calls: SQLite would keep a pending interrupt for it, and refuse VACUUM.
 */
final class ValueRoundTrip {
  interface Question<T extends @Nullable Object> {
    T ask(ResultSetMetaData metaData, int column) throws SQLException;
  }

  private static final int MAX_ANSWERS = 1000;

  private final Map<Object, @Nullable Object> answers = new HashMap<>();
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  ValueRoundTrip(Connection connection) {
    this.connection = connection;
  }

  /** Calls a getter on the value. */
  synchronized <T extends @Nullable Object> T read(Cell cell, Getter<T> getter)
      throws SQLException {
    boolean asBytes = cell.isMalformedText();
    String sql = asBytes ? "SELECT CAST(? AS TEXT)" : "SELECT ?";
    // The driver closes a statement after an error.
    PreparedStatement statement = statements.remove(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
    }
    if (asBytes) {
      statement.setBytes(1, cell.values().bytes(cell.row()));
    } else {
      cell.bind(statement, 1);
    }
    try (ResultSet result = statement.executeQuery()) {
      statements.put(sql, statement);
      result.next();
      return getter.get(result, 1);
    }
  }

  /** What the metadata says of a column of this name that holds this value. */
  @SuppressWarnings("unchecked") // Each answer is kept under its question.
  synchronized <T extends @Nullable Object> T ask(Question<T> question, String name, Cell cell)
      throws SQLException {
    Vector values = cell.values();
    // Of a value, it looks only at the storage class, and at whether an integer fits 32 bits.
    boolean large =
        values.isInteger(cell.row())
            && values.integer(cell.row()) != (int) values.integer(cell.row());
    List<Object> key = List.of(question, name, values.kind(cell.row()), large);
    if (!answers.containsKey(key)) {
      if (answers.size() == MAX_ANSWERS) {
        answers.clear();
      }
      try (PreparedStatement statement =
          connection.prepareStatement("SELECT ? AS " + quote(name))) {
        cell.bind(statement, 1);
        ResultSet result = statement.executeQuery();
        result.next();
        answers.put(key, question.ask(result.getMetaData(), 1));
      }
    }
    return (T) answers.get(key);
  }

  synchronized void close() throws SQLException {
    for (PreparedStatement statement : statements.values()) {
      statement.close();
    }
    statements.clear();
  }

  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
