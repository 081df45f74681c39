package org.dormer.driver.sqlite;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.dormer.driver.result.Cell;
import org.dormer.driver.result.Getter;
import org.jspecify.annotations.Nullable;

/**
 * Shows a value to the driver's own getters by selecting it. No statement stays active between
 * calls: SQLite would keep a pending interrupt for it, and refuse VACUUM.
 */
final class Echo {
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  Echo(Connection connection) {
    this.connection = connection;
  }

  /** Calls a getter on the value. */
  synchronized <T extends @Nullable Object> T read(Cell cell, Getter<T> getter)
      throws SQLException {
    boolean asBytes = cell.isMalformedText();
    String sql = asBytes ? "SELECT CAST(? AS TEXT)" : "SELECT ?";
    // The driver closes these with the connection, and after an error.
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

  /** Calls a getter on the value, in a column of the given name. */
  <T extends @Nullable Object> T readAs(String name, Cell cell, Getter<T> getter)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement("SELECT ? AS " + quote(name))) {
      cell.bind(statement, 1);
      ResultSet result = statement.executeQuery();
      result.next();
      return getter.get(result, 1);
    }
  }

  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
