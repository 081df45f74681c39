package org.dormer.rewriter.syntax;

/** A statement is invalid, or Dormer cannot answer it exactly. */
public final class StatementException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Problem problem;

  public StatementException(Problem problem, String message) {
    super(message);
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }
}
