package org.dormer.driver.stats;

import java.time.Duration;

/**
 * What one execution of a window statement has cost so far.
 *
 * @param bytesSpilled known only once the execution has succeeded
 * @param plan waiting for the backend to describe the statement
 * @param pull waiting for and decoding the backend's rows, and its writes
 * @param evaluate the rest of the time until the result is complete
 */
public record ExecutionStats(
    long rowsPulled, long bytesSpilled, Duration plan, Duration pull, Duration evaluate) {}
