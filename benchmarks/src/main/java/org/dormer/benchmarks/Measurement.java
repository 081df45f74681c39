package org.dormer.benchmarks;

/**
 * The time and verdict of one candidate.
 *
 * @param millis the median lap, or the limit if it was exceeded; NaN if a fault is all there is
 * @param rows those of the last answer
 * @param detail what was wrong, or the error
 */
record Measurement(Verdict verdict, double millis, long rows, String detail) {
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
