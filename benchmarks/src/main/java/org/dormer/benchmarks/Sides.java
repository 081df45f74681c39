package org.dormer.benchmarks;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Three connections to the same data.
 *
 * @param plain Dormer's backend without Dormer
 * @param modern an engine with windows of its own
 * @param cleanUp the statement that removes the data
 */
record Sides(Connection plain, Connection modern, Connection dormer, String cleanUp)
    implements AutoCloseable {

  String describe() throws SQLException {
    return "native is %s, Dormer runs on %s"
        .formatted(
            modern.getMetaData().getDatabaseProductVersion(),
            plain.getMetaData().getDatabaseProductVersion());
  }

  @Override
  public void close() throws SQLException {
    try (plain;
        modern;
        dormer;
        Statement statement = plain.createStatement()) {
      statement.execute(cleanUp);
    }
  }
}
