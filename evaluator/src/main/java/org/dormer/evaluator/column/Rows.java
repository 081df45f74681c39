package org.dormer.evaluator.column;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of batches, read once by one thread. An operator owns and closes its input. */
public interface Rows extends AutoCloseable {
  /** The next batch, which is never empty and may be kept, or null after the last. */
  @Nullable Batch next();

  @Override
  void close();

  /** Those of the batches that are not empty. */
  static Rows of(Batch... batches) {
    Iterator<Batch> rest = List.of(batches).stream().filter(batch -> batch.size() > 0).iterator();
    return new Rows() {
      @Override
      public @Nullable Batch next() {
        return rest.hasNext() ? rest.next() : null;
      }

      @Override
      public void close() {}
    };
  }
}
