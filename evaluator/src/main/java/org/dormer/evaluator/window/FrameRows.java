package org.dormer.evaluator.window;

import org.dormer.evaluator.aggregate.Ranges;

/**
 * Where the frame is. There is one range, or with an exclusion the rows before the gap, the current
 * row if it stays, and the rows after the gap. If the bounds never move back, neither does any
 * range.
 */
final class FrameRows extends Ranges {
  private final Frame frame;
  private final Position position;
  private final FrameEdge start;
  private final FrameEdge end;
  private final GroupCursor peers;

  FrameRows(Frame frame, WindowContext context) {
    super(
        switch (frame.exclusion()) {
          case NO_OTHERS -> 1;
          case CURRENT_ROW, GROUP -> 2;
          case TIES -> 3;
        });
    this.frame = frame;
    position = context.position();
    start = FrameEdge.of(frame.unit(), frame.start(), false, context);
    end = FrameEdge.of(frame.unit(), frame.end(), true, context);
    peers = context.peers();
  }

  @Override
  public void follow() {
    long first = start.locate(position);
    limits[0] = first;
    // SQL lets a frame end before it starts; it is then empty.
    limits[limits.length - 1] = Math.max(first, end.locate(position));
    if (hasGaps()) {
      exclude();
    }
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
