package org.dormer.rewriter.execution;

import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/** Rows do not fit into a statement, and the backend will not make a temporary table for them. */
public final class UploadRefusedException extends StatementException {
  private static final long serialVersionUID = 1;

  UploadRefusedException(String message, BackendException cause) {
    super(Problem.UNSUPPORTED, message + cause.error().getMessage());
    initCause(cause);
  }
}
