package org.dormer.evaluator.column;

/** Tells a producer how much each row of a source adds to the batch that it is filling. */
public final class RowSizes {
  private static final int NARROW_ROW_BYTES = 128;

  private final Batch source;
  private final long widest;

  public RowSizes(Batch source) {
    this.source = source;
    long bytes = 0;
    for (Vector column : source.columns()) {
      bytes += column.maxValueBytes();
    }
    widest = bytes;
  }

  /** No row takes more bytes than this. */
  public long widest() {
    return widest;
  }

  /** No less than the number of bytes that the values of a row take. */
  public long of(int row) {
    // Measuring costs a cache miss for each string, so narrow rows are taken at their widest.
    return widest <= NARROW_ROW_BYTES ? widest : measure(row);
  }

  /** Where a batch of about {@code maxBytes} ends that takes {@code rows[from]} and onwards. */
  public int endOfBatch(int[] rows, int from, int maxBytes) {
    int limit = Math.min(rows.length, from + Batch.TARGET_ROWS);
    if (widest <= NARROW_ROW_BYTES) {
      return (int) Math.min(limit, from + maxBytes / (widest + 1));
    }
    int end = from;
    for (long bytes = 0; end < limit && bytes < maxBytes; end++) {
      bytes += measure(rows[end]);
    }
    return end;
  }

  private long measure(int row) {
    long bytes = 0;
    for (Vector column : source.columns()) {
      bytes += column.valueBytes(row);
    }
    return bytes;
  }
}
