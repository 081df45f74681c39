package org.dormer.proxy.gateway.statement;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** The running statements whose end would make room for another. */
final class LargeStatements {
  /** One of them may be waiting for a lock that the waiting client holds. */
  private static final Duration WAIT_LIMIT = Duration.ofSeconds(30);

  private int running;

  /**
   * Tries to take memory, and again each time that one of these statements ends.
   *
   * @param joins whether the taker is then one of them, until its {@link #end}
   */
  synchronized boolean await(BooleanSupplier take, boolean joins) {
    long deadline = System.nanoTime() + WAIT_LIMIT.toNanos();
    while (!take.getAsBoolean()) {
      long left = deadline - System.nanoTime();
      if (running == 0 || left <= 0) {
        return false;
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
    running += joins ? 1 : 0;
    return true;
  }

  synchronized void end() {
    running--;
    notifyAll();
  }
}
