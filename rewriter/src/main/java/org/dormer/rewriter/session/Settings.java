package org.dormer.rewriter.session;

import java.nio.file.Path;
import java.util.Optional;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.session.mysql8.MySql8Emulation;

/**
 * How a session runs its queries.
 *
 * @param memory shared with every other session that is given the same budget
 * @param spillLimit the most bytes that one query may have on disk
 * @param reportsMySql8 whether a MySQL 5.x server is to pass for 8.0
 * @param pipelining whether a MySQL server may be sent several commands in one round trip
 */
public record Settings(
    Mode mode,
    MemoryBudget memory,
    Path spillDir,
    long spillLimit,
    boolean reportsMySql8,
    boolean pipelining) {
  Settings withoutPipelining() {
    return new Settings(mode, memory, spillDir, spillLimit, reportsMySql8, false);
  }

  /** The memory and disk for one query or result. */
  public Workspace workspace(Runnable checkpoint) {
    return new Workspace(memory, spillDir, spillLimit, checkpoint);
  }

  /** Empty if this database reports its true version. */
  public Optional<MySql8Emulation> mySql8Emulation(Product product) {
    return reportsMySql8 ? MySql8Emulation.of(product) : Optional.empty();
  }
}
