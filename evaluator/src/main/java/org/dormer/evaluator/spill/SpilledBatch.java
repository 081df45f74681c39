package org.dormer.evaluator.spill;

import org.dormer.evaluator.column.Batch;

/** A batch on disk. */
public final class SpilledBatch {
  private final SpillFile file;
  final long offset;
  final int length;
  final int checksum;

  SpilledBatch(SpillFile file, long offset, int length, int checksum) {
    this.file = file;
    this.offset = offset;
    this.length = length;
    this.checksum = checksum;
  }

  public Batch read() {
    return file.read(this);
  }

  /** Lets other batches have its place. Call it once, after the last read. */
  public void free() {
    file.free(this);
  }
}
