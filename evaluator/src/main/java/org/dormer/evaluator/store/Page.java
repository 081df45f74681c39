package org.dormer.evaluator.store;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.spill.SpilledBatch;

/** Consecutive rows of a store. */
sealed interface Page {
  /** The position of the first row. */
  long start();

  record InMemory(long start, Batch batch) implements Page {}

  record OnDisk(long start, SpilledBatch batch) implements Page {}
}
