package org.dormer.evaluator.spill;

import java.util.function.LongSupplier;

/**
 * The memory that all queries share. Nothing waits for it: an operator that is refused spills.
 * Thread-safe.
 */
public final class MemoryBudget {
  /** Enough for a small query, or for an operator to make progress when the budget is spent. */
  private static final long MAX_ALLOWANCE = 256 << 10;

  private final long capacity;
  private long reserved;
  private long reservedByResults;
  private LongSupplier cached = () -> 0;

  public MemoryBudget(long bytes) {
    capacity = bytes;
  }

  public long capacity() {
    return capacity;
  }

  public synchronized long reserved() {
    return reserved;
  }

  /**
   * An empty reservation that belongs to no query. Its holder must clear it.
   *
   * @param share how much it may take of what the others leave
   */
  public Reservation reserve(double share) {
    return new Reservation(this, false, share);
  }

  /** Has the bytes of a cache count as taken. The cache must keep to a small part of the budget. */
  public synchronized void shareWith(LongSupplier cacheBytes) {
    cached = cacheBytes;
  }

  /** What each reservation may hold before it draws on the budget. */
  public long allowance() {
    return Math.min(MAX_ALLOWANCE, capacity / 4);
  }

  /**
   * Grants {@code bytes} to a reservation that already holds {@code held}. It gets no more than its
   * {@code share} of what the others leave. Results stay open for as long as their readers like, so
   * all of them together get half of the budget at most.
   */
  synchronized boolean tryReserve(long bytes, long held, double share, boolean result) {
    long left = capacity - cached.getAsLong() - reserved + held;
    if (held + bytes > share * left || (result && reservedByResults + bytes > capacity / 2)) {
      return false;
    }
    reserved += bytes;
    reservedByResults += result ? bytes : 0;
    return true;
  }

  synchronized void release(long bytes, boolean result) {
    reserved -= bytes;
    reservedByResults -= result ? bytes : 0;
  }
}
