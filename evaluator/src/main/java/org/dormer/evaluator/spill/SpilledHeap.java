package org.dormer.evaluator.spill;

import java.lang.ref.WeakReference;
import org.dormer.evaluator.admission.Ticket;
import org.dormer.evaluator.column.LazyHeap;

/**
 * The bytes of a wide row's column, on disk. They are in memory only while someone works on them,
 * so the row can pass through any number of sorts and stores without being read or written again.
 */
final class SpilledHeap implements LazyHeap {
  final SpillFile file;
  private final SpillFile.Extent extent;
  private WeakReference<byte[]> cached;

  SpilledHeap(SpillFile file, SpillFile.Extent extent, byte[] bytes) {
    this.file = file;
    this.extent = extent;
    cached = new WeakReference<>(bytes);
  }

  @Override
  public byte[] load() {
    byte[] bytes = cached.get();
    if (bytes == null) {
      Ticket.claim(extent.length());
      bytes = new byte[extent.length()];
      file.read(extent, bytes);
      cached = new WeakReference<>(bytes);
    }
    return bytes;
  }
}
