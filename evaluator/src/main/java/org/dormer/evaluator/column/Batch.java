package org.dormer.evaluator.column;

import java.util.List;

/** Some rows, as one vector of {@code size} values for each column. */
public record Batch(List<Vector> columns, int size) {
  /** A producer ends a batch at this many rows. */
  public static final int TARGET_ROWS = 4096;

  /** A producer ends a batch once its values take this many bytes. */
  public static final int TARGET_BYTES = 512 << 10;

  public Vector column(int index) {
    return columns.get(index);
  }
}
