package org.dormer.rewriter.execution;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;

/** Rows as a single batch, for writing them into one statement. */
final class Batches {
  private static final long MAX_BYTES = 8 << 20;

  private Batches() {}

  /** Reads and closes the rows. Empty if there are more than {@code maxRows}, or too many bytes. */
  static Optional<Batch> gather(Rows rows, int width, long maxRows) {
    List<Vector> columns = Stream.generate(() -> new Vector(0)).limit(width).toList();
    int size = 0;
    long bytes = 0;
    try (rows) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        size += batch.size();
        bytes += batch.byteSize() + batch.size();
        if (size > maxRows || bytes > MAX_BYTES) {
          return Optional.empty();
        }
        for (int column = 0; column < width; column++) {
          for (int row = 0; row < batch.size(); row++) {
            columns.get(column).add(batch.column(column), row);
          }
        }
      }
    }
    return Optional.of(new Batch(columns, size));
  }
}
