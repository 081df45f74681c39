package org.dormer.benchmarks;

/**
 * How an entrant fared.
 *
 * @param millis the median lap, or the limit if it was exceeded; NaN after a failure
 * @param detail what was wrong, or the error
 */
record Outcome(Verdict verdict, double millis, String detail) {
  enum Verdict {
    FINISHED,
    WRONG,
    FAILED,
    OVER_LIMIT
  }

  boolean isFinished() {
    return verdict == Verdict.FINISHED;
  }

  boolean isFault() {
    return verdict == Verdict.WRONG || verdict == Verdict.FAILED;
  }

  /** For a cell of a table. */
  String brief() {
    return switch (verdict) {
      case FINISHED -> Report.number(millis);
      case WRONG -> "wrong " + Report.number(millis);
      case FAILED -> "failed";
      case OVER_LIMIT -> ">" + Report.number(millis);
    };
  }
}
