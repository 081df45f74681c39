package org.dormer.evaluator.store;

import java.util.LinkedHashMap;
import java.util.Map;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.spill.SpilledBatch;

/** The spilled batches read most recently, so that a few nearby readers share one read. */
final class PageCache {
  private static final long MAX_BYTES = 512 << 10;

  /** A reader that compares two rows must not have to read both each time. */
  private static final int MIN_BATCHES = 2;

  private final Map<SpilledBatch, Batch> batches = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  Batch read(SpilledBatch spilled) {
    Batch batch = batches.get(spilled);
    if (batch == null) {
      batch = spilled.read();
      batches.put(spilled, batch);
      bytes += batch.footprint();
      while (bytes > MAX_BYTES && batches.size() > MIN_BATCHES) {
        forget(batches.keySet().iterator().next());
      }
    }
    return batch;
  }

  void forget(SpilledBatch spilled) {
    Batch batch = batches.remove(spilled);
    if (batch != null) {
      bytes -= batch.footprint();
    }
  }
}
