package org.dormer.evaluator.admission;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.dormer.evaluator.EvaluationException;

/**
 * Admission control for the working memory that statements need outside their row budget: batches
 * in flight, pages, and copies of wide rows. A statement that does not fit waits in a FIFO queue.
 *
 * <p>A statement that is itself waiting, here or for the database, counts only for the one batch
 * that it holds. So no statement waits for a waiting one, and there is no deadlock. Thread-safe.
 */
public final class Admission {
  /** There is one heap, whatever the budgets of the connections. */
  public static final Admission OF_PROCESS =
      new Admission(Runtime.getRuntime().maxMemory(), Duration.ofSeconds(15));

  /** A call to the database that has lasted this long may be waiting for a lock. */
  private static final long STALL_NANOS = Duration.ofMillis(250).toNanos();

  /** How often a waiting statement looks for a cancel, and for stalled calls. */
  private static final long POLL_NANOS = Duration.ofMillis(50).toNanos();

  /** Enough to empty a socket's buffers. */
  private static final long LOAN_NANOS = Duration.ofMillis(50).toNanos();

  private final long heap;
  private final long unreadLimitNanos;

  /** What statements share. */
  private final long capacity;

  /** How far one of them may exceed that. The default budget is another quarter of the heap. */
  private final long ceiling;

  /** Oldest first. This object's lock also guards their state. */
  private final Set<Ticket> tickets = new LinkedHashSet<>();

  private long lastScheduled = System.nanoTime();
  private long lastRunning = lastScheduled;

  /**
   * Makes a queue for a heap of the given size.
   *
   * @param unreadLimit how long a stream of rows may go unread. After twice that, a statement that
   *     stalled ones keep out is refused
   */
  public Admission(long heap, Duration unreadLimit) {
    this.heap = heap;
    unreadLimitNanos = unreadLimit.toNanos();
    capacity = heap / 8 * 3;
    ceiling = heap / 8 * 5;
  }

  /**
   * Waits until there is room for a statement with rows of ordinary width. One that another
   * statement of this thread has started takes that one's turn.
   *
   * @param checkpoint is run while the statement waits, and throws to stop it
   * @param currentCall identifies the call to the database that is under way, or is zero
   */
  public Ticket admit(Runnable checkpoint, LongSupplier currentCall) {
    Ticket ticket = open(checkpoint, currentCall);
    try {
      if (!ticket.isNested()) {
        await(ticket, 0);
      }
      return ticket;
    } catch (RuntimeException | Error e) {
      ticket.close();
      throw e;
    }
  }

  /**
   * For work that only passes rows on. It needs no room until it {@linkplain Ticket#claim claims},
   * and then goes ahead of the queue, one at a time.
   */
  public Ticket outOfTurn(Runnable checkpoint, LongSupplier currentCall) {
    Ticket ticket = open(checkpoint, currentCall);
    ticket.brief = true;
    return ticket;
  }

  private synchronized Ticket open(Runnable checkpoint, LongSupplier currentCall) {
    Ticket ticket = new Ticket(this, checkpoint, currentCall);
    tickets.add(ticket);
    return ticket;
  }

  /** Does a moment's work on a batch of this size, out of turn if need be. */
  public <T> T briefly(long batchBytes, Runnable checkpoint, Supplier<T> work) {
    try (Ticket ticket = outOfTurn(checkpoint, () -> 0)) {
      await(ticket, batchBytes);
      return work.get();
    }
  }

  public synchronized long waiting() {
    return tickets.stream().filter(ticket -> ticket.state == Ticket.State.WAITING).count();
  }

  /** Returns once the ticket may work on batches of this size. */
  void await(Ticket ticket, long batchBytes) {
    if (batchBytes > heap / 10 * 3) {
      throw refusal(
          "A row of %d MB is too wide for a heap of %d MB. Use a larger heap (-Xmx)."
              .formatted(batchBytes >> 20, heap >> 20));
    }
    if (!enqueue(ticket, batchBytes)) {
      return;
    }
    boolean interrupted = false;
    try {
      while (ticket.state == Ticket.State.WAITING) {
        LockSupport.parkNanos(this, POLL_NANOS);
        interrupted |= Thread.interrupted(); // As in a read from a socket, only a cancel counts.
        ticket.checkpoint.run();
        poll(ticket);
      }
    } finally {
      if (ticket.state == Ticket.State.WAITING) {
        withdraw(ticket);
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Returns false for a borrower whose loan still covers the batch. */
  private synchronized boolean enqueue(Ticket ticket, long batchBytes) {
    long now = System.nanoTime();
    if (ticket.state == Ticket.State.BORROWING
        && ticket.covers(batchBytes)
        && (ticket.brief || (ticket.streaming && now - ticket.since < LOAN_NANOS))) {
      return false;
    }
    ticket.wantedBytes = Math.max(ticket.batchBytes, batchBytes);
    ticket.enter(Ticket.State.WAITING, now);
    schedule();
    return true;
  }

  private synchronized void poll(Ticket ticket) {
    long now = System.nanoTime();
    if (now - lastScheduled >= POLL_NANOS) {
      schedule();
    }
    if (ticket.state == Ticket.State.WAITING
        && Math.min(now - ticket.since, now - lastRunning) > 2 * unreadLimitNanos) {
      throw refusal(
          "Dormer's memory is held by statements that wait for the database. Try again, or use a"
              + " larger heap (-Xmx).");
    }
  }

  private synchronized void withdraw(Ticket ticket) {
    ticket.enter(Ticket.State.IDLE, System.nanoTime());
    schedule();
  }

  synchronized void leave(Ticket ticket) {
    tickets.remove(ticket);
    if (ticket.state != Ticket.State.IDLE || ticket.batchBytes > 0) {
      schedule();
    }
  }

  /** Admits the waiting statements that fit. */
  private void schedule() {
    long now = System.nanoTime();
    lastScheduled = now;
    long charged = 0;
    long stalled = 0;
    boolean running = false;
    boolean lent = false;
    for (Ticket ticket : tickets) {
      if (ticket.isRunning() && ticket.timeInCall(now) > STALL_NANOS) {
        ticket.enter(Ticket.State.IDLE, now);
      }
      running |= ticket.isRunning();
      lent |= ticket.state == Ticket.State.BORROWING;
      charged += ticket.isRunning() ? room(ticket.batchBytes) : ticket.batchBytes;
      stalled += ticket.state == Ticket.State.IDLE ? ticket.batchBytes : 0;
    }
    boolean inTurn = true;
    for (Ticket ticket : tickets) {
      if (ticket.state == Ticket.State.WAITING) {
        long room = room(ticket.wantedBytes);
        long total = charged - ticket.batchBytes + room;
        if (running ? inTurn && total <= capacity : stalled + room <= ceiling) {
          ticket.grant(Ticket.State.RUNNING, now);
        } else if (!lent && (ticket.brief || isOverdue(ticket, now)) && total <= ceiling) {
          ticket.grant(Ticket.State.BORROWING, now);
          lent = true;
        } else {
          inTurn = false;
          continue;
        }
        charged = total;
        running = true;
      }
    }
    lastRunning = running ? now : lastRunning;
  }

  /** A MySQL server hangs up on a reader that takes no rows for a minute. */
  private boolean isOverdue(Ticket ticket, long now) {
    return ticket.streaming && now - ticket.since > unreadLimitNanos;
  }

  /** What a statement takes while it works on batches of this size. */
  private long room(long batchBytes) {
    return Math.min(heap / 2, (4 << 20) + 4 * Math.max(batchBytes, Ticket.ORDINARY_BYTES));
  }

  private static EvaluationException refusal(String message) {
    return new EvaluationException(EvaluationException.Reason.LIMIT_EXCEEDED, message);
  }
}
