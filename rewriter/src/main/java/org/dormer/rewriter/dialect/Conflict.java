package org.dormer.rewriter.dialect;

import java.sql.SQLTransientException;
import org.dormer.rewriter.backend.BackendException;

/** Another client has changed what an {@link Attempt} had read. */
public final class Conflict extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** MySQL's code for a row that has changed since it was read. */
  private static final int RECORD_CHANGED = 1020;

  /** What the caller gets when no attempt is left. */
  public static BackendException refusal(String advice) {
    String message =
        "Other clients changed what this statement reads during each of "
            + Attempt.MAX_CONFLICTS
            + " attempts, so it has done nothing. ";
    return new BackendException(
        new SQLTransientException(message + advice, "40001", RECORD_CHANGED));
  }
}
