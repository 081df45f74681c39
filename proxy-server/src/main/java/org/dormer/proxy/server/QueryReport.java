package org.dormer.proxy.server;

import java.time.Duration;
import java.util.Locale;
import org.dormer.driver.stats.ExecutionStats;

/**
 * The statistics of one emulated statement. It holds neither SQL nor values.
 *
 * @param errorCode zero for success
 * @param rows those returned or changed
 * @param serve the time from the complete result until its last row was sent
 */
public record QueryReport(
    long connectionId, int errorCode, long rows, ExecutionStats stats, Duration serve) {
  String toLogLine() {
    return String.format(
        Locale.ROOT,
        "emulated connection=%d error=%d rows_pulled=%d rows=%d bytes_spilled=%d"
            + " plan_ms=%d pull_ms=%d evaluate_ms=%d serve_ms=%d",
        connectionId,
        errorCode,
        stats.rowsPulled(),
        rows,
        stats.bytesSpilled(),
        stats.plan().toMillis(),
        stats.pull().toMillis(),
        stats.evaluate().toMillis(),
        serve.toMillis());
  }
}
