package org.dormer.evaluator.admission;

import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.dormer.evaluator.column.Batch;
import org.jspecify.annotations.Nullable;

/**
 * One statement's place in an {@link Admission}. It belongs to the thread that took it, so whatever
 * meets wide rows on that thread can claim room for them, however deep in a driver or an operator.
 */
public final class Ticket implements AutoCloseable {
  /** Every client may hold a batch of this size at once. */
  public static final int FREE_BYTES = 64 << 10;

  /** The room that a statement is admitted with suffices for batches of this size. */
  static final int ORDINARY_BYTES = Batch.TARGET_BYTES;

  private static final ThreadLocal<@Nullable Ticket> CURRENT = new ThreadLocal<>();

  enum State {
    /** Has no room: it needed none so far, or lost it while the database kept it waiting. */
    IDLE,
    WAITING,
    RUNNING,
    /** Runs for a moment out of turn: to keep a stream of rows alive, or since it is brief. */
    BORROWING
  }

  private final Admission admission;
  private final LongSupplier currentCall;
  private final Thread thread = Thread.currentThread();
  private final @Nullable Ticket outer = CURRENT.get();
  final Runnable checkpoint;

  volatile State state = State.IDLE;
  volatile boolean streaming;
  volatile boolean brief;

  /** The size of batch that was last granted. */
  volatile long batchBytes;

  long wantedBytes;

  /** When the state began. */
  long since;

  /** Only the ticket's thread writes this. A call that makes claims is not stalled. */
  private volatile long claims;

  private long seenProgress;
  private long seenAt;

  Ticket(Admission admission, Runnable checkpoint, LongSupplier currentCall) {
    this.admission = admission;
    this.checkpoint = checkpoint;
    this.currentCall = currentCall;
    CURRENT.set(this);
  }

  /**
   * Waits until this thread's statement, if it has one, may work on a batch or a row of this size.
   * Call it before allocating, where the size is known by then, and under no lock that others need.
   *
   * @throws org.dormer.evaluator.EvaluationException if there can never be room
   */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  public static void claim(long bytes) {
    Ticket ticket = bytes < FREE_BYTES ? null : CURRENT.get();
    if (ticket != null) {
      ticket.claims++;
      if (ticket.state != State.RUNNING || !ticket.covers(bytes)) {
        ticket.admission.await(ticket, bytes);
      } else if (bytes > ticket.batchBytes && bytes <= ORDINARY_BYTES) {
        ticket.batchBytes = bytes;
      }
    }
  }

  /** Says whether this thread's statement is amid rows that a server is sending. */
  public static void streaming(boolean amidRows) {
    Ticket ticket = CURRENT.get();
    if (ticket != null) {
      ticket.streaming = amidRows;
    }
  }

  @Override
  public void close() {
    CURRENT.set(outer);
    admission.leave(this);
  }

  /** With some slack, since a batch ends only after the row that fills it. */
  boolean covers(long bytes) {
    long granted = Math.max(batchBytes, ORDINARY_BYTES);
    return bytes <= granted + granted / 8;
  }

  boolean isNested() {
    return outer != null;
  }

  boolean isRunning() {
    return state == State.RUNNING || state == State.BORROWING;
  }

  void enter(State next, long now) {
    state = next;
    since = now;
    seenAt = now;
  }

  void grant(State next, long now) {
    batchBytes = wantedBytes;
    enter(next, now);
    LockSupport.unpark(thread);
  }

  /** For how long the statement has been seen in one call to the database, without progress. */
  long timeInCall(long now) {
    long call = currentCall.getAsLong();
    long progress = call + claims;
    if (call == 0 || progress != seenProgress) {
      seenProgress = progress;
      seenAt = now;
    }
    return now - seenAt;
  }
}
