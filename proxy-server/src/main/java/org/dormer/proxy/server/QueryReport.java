package org.dormer.proxy.server;

import java.time.Duration;

/**
 * The figures of one statement that Dormer ran. It holds neither SQL nor values.
 *
 * @param errorCode zero for success
 * @param rows those returned or changed
 * @param plan waiting for the backend to describe the statement
 * @param pull waiting for and decoding the backend's rows, and its writes
 * @param evaluate the rest of the time until the result was complete
 * @param serve sending the result
 */
public record QueryReport(
    long connectionId,
    int errorCode,
    long rowsPulled,
    long rows,
    long bytesSpilled,
    Duration plan,
    Duration pull,
    Duration evaluate,
    Duration serve) {

  public Duration total() {
    return plan.plus(pull).plus(evaluate).plus(serve);
  }

  String toLogLine() {
    return "emulated connection="
        + connectionId
        + " error="
        + errorCode
        + " rows_pulled="
        + rowsPulled
        + " rows="
        + rows
        + " bytes_spilled="
        + bytesSpilled
        + " plan_ms="
        + plan.toMillis()
        + " pull_ms="
        + pull.toMillis()
        + " evaluate_ms="
        + evaluate.toMillis()
        + " serve_ms="
        + serve.toMillis();
  }
}
