package org.dormer.evaluator.window;

/** The current row, and the rows {@code [partitionStart, partitionEnd)} of its partition. */
public final class Position {
  private long row = -1;
  private long partitionStart;
  private long partitionEnd;

  Position() {}

  public long row() {
    return row;
  }

  public long partitionStart() {
    return partitionStart;
  }

  public long partitionEnd() {
    return partitionEnd;
  }

  public long partitionSize() {
    return partitionEnd - partitionStart;
  }

  /** The row at a distance from the current one, or the nearer end of the partition. */
  long offset(long distance) {
    return row + Math.max(partitionStart - row, Math.min(distance, partitionEnd - row));
  }

  void advance(GroupCursor partitions) {
    if (++row == partitionEnd) {
      partitions.advance();
      partitionStart = partitions.start();
      partitionEnd = partitions.end();
    }
  }
}
