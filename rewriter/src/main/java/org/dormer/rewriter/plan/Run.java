package org.dormer.rewriter.plan;

import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;

/** One execution of a plan. */
public final class Run {
  private final Backend backend;
  private final Workspace workspace;
  private long foundRows;

  public Run(Backend backend, Workspace workspace) {
    this.backend = backend;
    this.workspace = workspace;
  }

  Backend backend() {
    return backend;
  }

  Workspace workspace() {
    return workspace;
  }

  /** What MySQL's FOUND_ROWS() is to give once the result has been read. */
  public long foundRows() {
    return foundRows;
  }

  void found(long rows) {
    foundRows = rows;
  }
}
