package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.term.Term;

/** How several statements become one unit on a backend, without disturbing the caller's own. */
public interface Transactions {
  /** Work that has begun. */
  @FunctionalInterface
  interface Unit {
    Unit NONE = keep -> {};

    /** Keeps or undoes the unit's changes. A transaction of the caller's stays open. */
    void end(boolean keep);
  }

  /** Several INSERT statements that are to act as one. */
  interface Series extends Unit {
    /** How many rows the next statement is to take, out of those that it could. */
    int size(int available);

    /** Follows each statement. */
    void sent();
  }

  /** Begins reads that all see the same data. */
  Unit beginSnapshot(Backend backend);

  /** Begins the reads of a write, and the statement that then makes its changes. */
  Unit beginWrite(Backend backend, Command.Write write);

  /** Begins a series, within the unit of its write. Empty if none could pass for one statement. */
  Optional<Series> beginSeries(Backend backend, Command.Write write, List<? extends Term> columns);

  /**
   * Turns a query into one that locks what it reads, as it would within a statement of this kind.
   */
  UnaryOperator<Sql> locking(Command.Write write);

  /** What follows a query, to fail it where it would have failed within this statement. */
  Consumer<Backend> readCheck(Command.Write write);
}
