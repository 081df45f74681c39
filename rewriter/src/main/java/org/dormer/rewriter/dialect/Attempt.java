package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Term;

/**
 * One try at running several statements as one. Where no transaction or lock can keep other clients
 * from changing what was read, the attempt fails if they have, and before it has written anything.
 */
public interface Attempt extends Transactions.Unit {
  /** A statement is refused once other clients have spoilt this many attempts. */
  int MAX_CONFLICTS = 10;

  /** The backend for the reads that Dormer computes from. */
  Backend reads();

  /** The backend for the caller's own statement, with the computed rows in it. */
  default Backend last() {
    return reads();
  }

  /** Fails unless the reads so far have seen one state of the data. */
  default void validate() {}

  /** A query that locks what it reads as {@link #reads} would, for use within another statement. */
  default Sql locking(Sql query) {
    return query;
  }

  /** Whether it is worth reading more rows to keep a query free of values from an earlier one. */
  default boolean prefersIndependentReads() {
    return false;
  }

  /** Begins to insert rows in several statements. Empty if one statement is to do it. */
  default Optional<Transactions.Series> beginSeries(List<? extends Term> columns) {
    return Optional.empty();
  }

  /** Begins another attempt after this one has ended, or throws if the failure is the caller's. */
  default Attempt retry(RuntimeException failure) {
    throw failure;
  }

  /** An attempt that this unit protects by itself. */
  static Attempt within(Transactions.Unit unit, Backend backend) {
    return new Attempt() {
      @Override
      public Backend reads() {
        return backend;
      }

      @Override
      public void end(boolean keep) {
        unit.end(keep);
      }
    };
  }
}
