package org.dormer.evaluator;

import org.jspecify.annotations.Nullable;

/** A local step could not produce the right answer. */
public final class EvaluationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong, so that callers can choose an error code. */
  public enum Reason {
    /** A result does not fit its type. */
    OUT_OF_RANGE,
    /** A function was given a value that it does not accept. */
    INVALID_ARGUMENT,
    /** A stated limit was passed. */
    LIMIT_EXCEEDED,
    /** A spill file could not be written or read back. */
    SPILL_FAILED
  }

  private final Reason reason;

  public EvaluationException(Reason reason, String message) {
    this(reason, message, null);
  }

  public EvaluationException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
