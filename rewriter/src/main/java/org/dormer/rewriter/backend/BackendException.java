package org.dormer.rewriter.backend;

import java.sql.SQLException;

/** Carries the database's own error, unchanged, through code that cannot throw it. */
public final class BackendException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final SQLException error;

  public BackendException(SQLException error) {
    super(error);
    this.error = error;
  }

  public SQLException error() {
    return error;
  }
}
