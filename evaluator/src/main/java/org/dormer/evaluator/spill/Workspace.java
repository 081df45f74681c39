package org.dormer.evaluator.spill;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.admission.Ticket;
import org.dormer.evaluator.column.Batch;

/**
 * The memory and disk of one query. One thread uses it; any thread may close it, which releases
 * everything whatever state the operators are in.
 */
public final class Workspace implements AutoCloseable {
  private final MemoryBudget budget;
  private final Runnable checkpoint;
  private final SpillFile file;
  private final List<Reservation> reservations = new ArrayList<>();
  private boolean closed;

  /**
   * Touches no file until something spills.
   *
   * @param spillLimit the most bytes that the query may have on disk at once
   * @param checkpoint throws if the query has been cancelled or has timed out
   */
  public Workspace(MemoryBudget budget, Path spillDir, long spillLimit, Runnable checkpoint) {
    this.budget = budget;
    this.checkpoint = checkpoint;
    file = new SpillFile(spillDir, spillLimit);
  }

  /** Throws if the query should stop. Long loops call it about once for each batch. */
  public void checkpoint() {
    checkpoint.run();
  }

  /** All the bytes written to disk so far, those since freed included. */
  public long bytesSpilled() {
    return file.bytesWritten();
  }

  /** An empty reservation for memory that is given back while the query runs. */
  public Reservation reserve() {
    return register(new Reservation(budget, false));
  }

  /** An empty reservation for memory that is held until the reader is done. */
  public Reservation reserveForResult() {
    return register(new Reservation(budget, true));
  }

  /** Writes a batch to disk. */
  public SpilledBatch spill(Batch batch) {
    Ticket.claim(batch.byteSize());
    return file.write(batch);
  }

  @Override
  public synchronized void close() {
    closed = true;
    reservations.forEach(Reservation::close);
    reservations.clear();
    file.close();
  }

  private synchronized Reservation register(Reservation reservation) {
    if (closed) {
      reservation.close();
    } else {
      reservations.add(reservation);
    }
    return reservation;
  }
}
