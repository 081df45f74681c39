package org.dormer.evaluator.spill;

import org.dormer.evaluator.column.Batch;

/** The memory that one operator or store holds. Its {@link Workspace} may close it at any time. */
public final class Reservation {
  /** Of what the others leave, so that the next operator finds some. */
  private static final double MAX_SHARE = 0.75;

  private final MemoryBudget budget;
  private final boolean result;
  private double share;
  private long bytes;
  private boolean closed;

  Reservation(MemoryBudget budget, boolean result) {
    this(budget, result, MAX_SHARE);
  }

  Reservation(MemoryBudget budget, boolean result, double share) {
    this.share = share;
    this.budget = budget;
    this.result = result;
  }

  /** Grows only to a smaller share of what the others leave. For rows that are cheap to spill. */
  public synchronized void limitShare(double most) {
    share = Math.min(share, most);
  }

  /** Takes more memory, or returns false if the caller should spill. */
  public synchronized boolean tryGrow(long more) {
    long charge = charged(bytes + more) - charged(bytes);
    if (closed || (charge > 0 && !budget.tryReserve(charge, charged(bytes), share, result))) {
      return false;
    }
    bytes += more;
    return true;
  }

  /**
   * As {@link #tryGrow}, for keeping a batch. A wide row that would take much of the budget is not
   * kept, since the heap is needed for the copies of the next one.
   */
  public boolean tryKeep(Batch batch, long more) {
    return !(batch.isWide() && more > budget.capacity() / 4) && tryGrow(more);
  }

  /** Gives back memory that {@link #tryGrow} granted. */
  public synchronized void shrink(long less) {
    long kept = Math.max(0, bytes - less);
    long refund = charged(bytes) - charged(kept);
    bytes = kept;
    if (refund > 0) {
      budget.release(refund, result);
    }
  }

  /** Gives back everything. */
  public void clear() {
    shrink(Long.MAX_VALUE);
  }

  synchronized void close() {
    closed = true;
    clear();
  }

  /** Admission bounds the number of operators at work, but not that of open results. */
  private long charged(long held) {
    return Math.max(0, held - (result ? budget.allowance() / 8 : budget.allowance()));
  }
}
