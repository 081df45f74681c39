package org.dormer.evaluator.column;

/** The {@linkplain Vector#heap heap} of a vector that does not hold it in memory. */
public interface LazyHeap {
  /** Cheap for as long as the caller keeps what an earlier call returned. */
  byte[] load();
}
