package org.dormer.evaluator.window;

/** The current row, and the rows {@code [partitionStart, partitionEnd)} of its partition. */
public final class Position {
  private final Omitted omitted;
  private long row = -1;
  private long partitionStart;
  private long partitionEnd;

  Position(Omitted omitted) {
    this.omitted = omitted;
  }

  public long row() {
    return row;
  }

  public long partitionStart() {
    return partitionStart;
  }

  public long partitionEnd() {
    return partitionEnd;
  }

  /** With the omitted rows. */
  public long partitionSize() {
    return rowsBefore(partitionEnd) + omitted.after();
  }

  /** How many rows of the partition come before one, with the omitted rows. */
  public long rowsBefore(long other) {
    return other - partitionStart + omitted.before();
  }

  public long omittedGroups() {
    return omitted.groupsBefore();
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

  /** Moves to the first row of the next partition. */
  void skipPartition(GroupCursor partitions) {
    row = partitionEnd - 1;
    advance(partitions);
  }
}
