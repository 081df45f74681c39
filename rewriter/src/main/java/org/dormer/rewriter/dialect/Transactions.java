package org.dormer.rewriter.dialect;

import java.util.function.Consumer;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Command;

/** How several statements act as one on a backend, without disturbing the caller's own work. */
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

  /**
   * A statement of the caller's that becomes several.
   *
   * @param last what is sent to make the changes of a write; empty for a query
   * @param readsOnce whether at most one query reads tables before that
   */
  record Work(Command.Body statement, Sql last, boolean readsOnce) {}

  /** Begins the first attempt. */
  Attempt begin(Work work, Backend backend, Workspace workspace);

  /**
   * Whether a statement's queries are known to change nothing, so that one too many is harmless.
   */
  default boolean readsHarmlessly(Command.Body statement, Backend backend) {
    return false;
  }

  /** What follows a query, to fail it where it would have failed within this statement. */
  default Consumer<Backend> readCheck(Command.Write write) {
    return backend -> {};
  }
}
