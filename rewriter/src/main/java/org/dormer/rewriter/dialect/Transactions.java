package org.dormer.rewriter.dialect;

import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Command;

/** How several statements become one unit on a backend, without disturbing the caller's own. */
public interface Transactions {
  /** Work that has begun. */
  @FunctionalInterface
  interface Unit {
    /** Keeps or undoes the unit's changes. A transaction of the caller's stays open. */
    void end(boolean keep);
  }

  /** Begins reads that all see the same data. */
  Unit beginSnapshot(Backend backend);

  /** Begins reads and writes that take effect together or not at all. */
  Unit beginWrite(Backend backend);

  /** Begins filling a table that has just been created, which committed unless it is temporary. */
  Unit beginCreated(Backend backend, boolean temporary);

  /**
   * Turns a query into one that locks what it reads, as it would within a statement of this kind.
   */
  UnaryOperator<Sql> locking(Command.Write write);

  /** What must follow the first of several batches of an INSERT, and be run after the last. */
  Runnable keepFirstKey(Backend backend);
}
