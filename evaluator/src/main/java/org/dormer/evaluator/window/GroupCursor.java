package org.dormer.evaluator.window;

/**
 * Walks forward over the groups of rows that are equal in some leading sort keys: partitions, or
 * peers. The current group is the rows {@code [start, end)}.
 */
public final class GroupCursor {
  private final WindowInput input;
  private final ColumnReader sharedKeys;
  private final int keyCount;
  private long start;
  private long end;
  private long number;

  GroupCursor(WindowInput input, ColumnReader sharedKeys, int keyCount) {
    this.input = input;
    this.sharedKeys = sharedKeys;
    this.keyCount = keyCount;
  }

  public long start() {
    return start;
  }

  public long end() {
    return end;
  }

  /** Counts the groups of the current partition from 1. */
  public long number() {
    return number;
  }

  /** Moves to the current row's group. It must be called for every row. */
  public void follow(Position position) {
    if (position.row() == end) {
      number = end == position.partitionStart() ? 0 : number;
      advance();
    }
  }

  /** Moves to just before the partition that starts at {@code row}. */
  void restart(long row) {
    start = row;
    end = row;
    number = 0;
  }

  /** Moves to the next group, which must exist. */
  void advance() {
    long row = end + 1;
    while (input.has(row) && sharedKeys.integer(row) >= keyCount) {
      row++;
    }
    start = end;
    end = row;
    number++;
  }
}
