package org.dormer.evaluator.spill;

import java.util.Map;
import org.dormer.evaluator.column.Batch;

/** A batch on disk. */
public final class SpilledBatch {
  private final SpillFile file;
  private final SpillFile.Extent extent;
  private final Map<Integer, SpilledHeap> heaps;

  SpilledBatch(SpillFile file, SpillFile.Extent extent, Map<Integer, SpilledHeap> heaps) {
    this.file = file;
    this.extent = extent;
    this.heaps = heaps;
  }

  public Batch read() {
    return file.read(extent, heaps);
  }

  /** Lets other batches have its place. Call it once, after the last read. */
  public void free() {
    file.free(extent);
  }
}
