package org.dormer.benchmarks;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;

/**
 * A generated table.
 *
 * @param indexes the columns of each index other than the primary key
 * @param rows generated as they are read
 */
record GeneratedTable(
    String name, List<Column> columns, List<String> indexes, Iterable<List<?>> rows) {
  private static final int BATCH_ROWS = 2000;

  /** The type goes on to the end of the column's definition. */
  record Column(String name, String type) {
    boolean isInteger() {
      return type.startsWith("INTEGER") || type.startsWith("BIGINT");
    }

    boolean isDate() {
      return type.startsWith("DATE");
    }

    boolean isFraction() {
      return type.startsWith("DECIMAL") || type.startsWith("DOUBLE");
    }
  }

  /** The table gets its name last, so an interrupted run leaves none that looks complete. */
  void createIfMissing(Connection connection) throws SQLException {
    try (ResultSet found =
        connection.getMetaData().getTables(connection.getCatalog(), null, name, null)) {
      if (found.next()) {
        return;
      }
    }
    boolean sqlite = connection.getMetaData().getDatabaseProductName().equals("SQLite");
    try (Statement statement = connection.createStatement()) {
      statement.execute("DROP TABLE IF EXISTS unfinished");
      statement.execute(
          columns.stream()
                  .map(column -> column.name() + " " + column.type())
                  .collect(joining(", ", "CREATE TABLE unfinished (", ")"))
              + (sqlite ? "" : " CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci"));
      fill(connection);
      for (int i = 0; i < indexes.size(); i++) {
        statement.execute(
            "CREATE INDEX %s_%d ON unfinished (%s)".formatted(name, i, indexes.get(i)));
      }
      statement.execute("ALTER TABLE unfinished RENAME TO " + name);
      statement.execute((sqlite ? "ANALYZE " : "ANALYZE TABLE ") + name);
    }
  }

  private void fill(Connection connection) throws SQLException {
    String markers = String.join(", ", Collections.nCopies(columns.size(), "?"));
    connection.setAutoCommit(false);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO unfinished VALUES (" + markers + ")")) {
      long count = 0;
      for (List<?> row : rows) {
        for (int i = 0; i < columns.size(); i++) {
          insert.setObject(i + 1, row.get(i));
        }
        insert.addBatch();
        if (++count % BATCH_ROWS == 0) {
          insert.executeBatch();
        }
      }
      insert.executeBatch();
    }
    connection.setAutoCommit(true);
  }
}
