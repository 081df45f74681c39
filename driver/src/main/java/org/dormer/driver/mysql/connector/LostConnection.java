package org.dormer.driver.mysql.connector;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Connector/J keeps a connection open after its socket has failed or timed out in a streamed result
 * or a server-side statement. What arrives late would be taken for the next statement's answer.
 */
final class LostConnection {
  private LostConnection() {}

  static boolean isCauseOf(SQLException error) {
    return error.getErrorCode() <= 0 && (saysSo(error) || socketFailure(error).isPresent());
  }

  /** Closes the connection, and returns an error on which a pool discards it. */
  static SQLException abort(Connection connection, SQLException error) {
    try {
      connection.unwrap(Connection.class).abort(Runnable::run);
    } catch (SQLException alreadyClosed) {
      error.addSuppressed(alreadyClosed);
    }
    return saysSo(error)
        ? error
        : new SQLRecoverableException(
            "The connection to the server was lost: " + socketFailure(error).orElse(error),
            "08S01",
            error);
  }

  private static boolean saysSo(SQLException error) {
    return String.valueOf(error.getSQLState()).startsWith("08");
  }

  private static Optional<Throwable> socketFailure(Throwable error) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
        .filter(IOException.class::isInstance)
        .findFirst();
  }
}
