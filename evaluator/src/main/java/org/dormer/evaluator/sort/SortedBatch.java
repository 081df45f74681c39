package org.dormer.evaluator.sort;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;

/**
 * Some rows of a sort's output.
 *
 * @param rows copies each column from the sort's memory when it is first asked for, so that nobody
 *     pays for one that served only as a key; to keep the rows, keep {@link #materialize}
 * @param sharedKeys for each row, the INTEGER number of leading keys that are equal to those of the
 *     row before; -1 for the very first
 */
public record SortedBatch(Batch rows, Vector sharedKeys) {
  /** The rows with every column copied. */
  public Batch materialize() {
    return new Batch(List.copyOf(rows.columns()), rows.size());
  }
}
