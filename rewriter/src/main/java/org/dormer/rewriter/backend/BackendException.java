package org.dormer.rewriter.backend;

import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.stream.Stream;

/** Carries the database's own error, unchanged, through code that cannot throw it. */
public final class BackendException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final SQLException error;
  private final boolean knownTransient;

  public BackendException(SQLException error) {
    this(error, false);
  }

  /** For a backend that knows an error to be transient, although its class and state do not say. */
  public BackendException(SQLException error, boolean knownTransient) {
    super(error);
    this.error = error;
    this.knownTransient = knownTransient;
  }

  public SQLException error() {
    return error;
  }

  /** Whether the error says nothing of the statement: a lost connection, a deadlock, a cancel. */
  public boolean isTransient() {
    return knownTransient
        || error instanceof SQLTransientException
        || error instanceof SQLRecoverableException
        || Stream.of("08", "40", "70").anyMatch(String.valueOf(error.getSQLState())::startsWith);
  }
}
