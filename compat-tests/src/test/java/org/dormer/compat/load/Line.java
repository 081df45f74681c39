package org.dormer.compat.load;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.dormer.compat.Answer;

/** A client's connection to the proxy, which is made anew once it has been dropped. */
final class Line implements AutoCloseable {
  private final String url;
  private volatile Connection connection;
  private String id;

  Line(String url) {
    this.url = url;
  }

  Connection connection() throws SQLException {
    if (connection == null || connection.isClosed()) {
      connection = DriverManager.getConnection(url);
      id = Answer.of(connection, "SELECT CONNECTION_ID()").lines().get(0).replaceAll("\\D", "");
    }
    return connection;
  }

  /** Unlike a driver's cancel, this is sent whatever the connection is doing. */
  void killQuery() throws SQLException {
    try (Connection other = DriverManager.getConnection(url);
        Statement kill = other.createStatement()) {
      kill.execute("KILL QUERY " + id);
    }
  }

  /** Closes the socket without a word, from any thread. */
  void drop() throws SQLException {
    connection.abort(Runnable::run);
  }

  @Override
  public void close() throws SQLException {
    if (connection != null) {
      connection.close();
    }
  }
}
