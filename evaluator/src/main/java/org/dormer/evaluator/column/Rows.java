package org.dormer.evaluator.column;

import org.jspecify.annotations.Nullable;

/** A stream of batches, read once by one thread. An operator owns and closes its input. */
public interface Rows extends AutoCloseable {
  /** The next batch, which is never empty and may be kept, or null after the last. */
  @Nullable Batch next();

  @Override
  void close();
}
