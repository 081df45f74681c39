package org.dormer.evaluator.window;

import org.dormer.evaluator.column.Vector;

/**
 * Where the frame is: a fixed number of ranges in ascending order, any of which may be empty. There
 * is one range, or with an exclusion the rows before the gap, the current row if it stays, and the
 * rows after the gap. If the bounds never move back, neither does any range.
 */
public final class FrameRows {
  private final Frame frame;
  private final Position position;
  private final Edge start;
  private final Edge end;
  private final Groups peers;

  /** The start and the end of each range. */
  private final long[] limits;

  FrameRows(Frame frame, WindowContext context) {
    this.frame = frame;
    position = context.position();
    start = Edge.of(frame.unit(), frame.start(), false, context);
    end = Edge.of(frame.unit(), frame.end(), true, context);
    peers = context.peers();
    int ranges =
        switch (frame.exclusion()) {
          case NO_OTHERS -> 1;
          case CURRENT_ROW, GROUP -> 2;
          case TIES -> 3;
        };
    limits = new long[2 * ranges];
  }

  /** Moves to the current row's frame. It must be called for every row. */
  public void follow() {
    long first = start.locate(position);
    limits[0] = first;
    // SQL lets a frame end before it starts; it is then empty.
    limits[limits.length - 1] = Math.max(first, end.locate(position));
    if (hasExclusion()) {
      exclude();
    }
  }

  public boolean hasExclusion() {
    return limits.length > 2;
  }

  public int ranges() {
    return limits.length / 2;
  }

  public long start(int range) {
    return limits[2 * range];
  }

  public long end(int range) {
    return limits[2 * range + 1];
  }

  public long size() {
    long size = 0;
    for (int range = 0; range < ranges(); range++) {
      size += end(range) - start(range);
    }
    return size;
  }

  /** Adds the value at the frame's row number {@code index}, from 0, or NULL if it has none. */
  public void copy(long index, Values values, Vector results) {
    long rest = index;
    for (int range = 0; range < ranges() && rest >= 0; range++) {
      if (rest < end(range) - start(range)) {
        values.copy(start(range) + rest, results);
        return;
      }
      rest -= end(range) - start(range);
    }
    results.addNull();
  }

  private void exclude() {
    long row = position.row();
    boolean onlyRow = frame.exclusion() == Frame.Exclusion.CURRENT_ROW;
    if (!onlyRow) {
      peers.follow(position);
    }
    limits[1] = clamp(onlyRow ? row : peers.start());
    limits[limits.length - 2] = clamp(onlyRow ? row + 1 : peers.end());
    if (frame.exclusion() == Frame.Exclusion.TIES) {
      limits[2] = clamp(row);
      limits[3] = clamp(row + 1);
    }
  }

  private long clamp(long row) {
    return Math.max(limits[0], Math.min(row, limits[limits.length - 1]));
  }
}
