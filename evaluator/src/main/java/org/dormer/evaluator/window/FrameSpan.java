package org.dormer.evaluator.window;

import org.dormer.evaluator.aggregate.Ranges;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.ranking.RowSpan;

/**
 * The rows around the frame that are ranked together, in the numbers of {@link NonNullRows}. A span
 * is a few times as long as the frame, so each row is sorted about once, and a narrow frame needs
 * little memory however long its partition is.
 */
final class FrameSpan implements RowSpan {
  private static final int MIN_ROWS = Batch.TARGET_ROWS;

  /** How many more frames of the same width a span has room for. */
  private static final int FRAMES_AHEAD = 2;

  /** A smaller partition is not worth a sort of its own, and shares one with those after it. */
  private static final int MIN_PARTITION_ROWS = 512;

  private final NonNullRows rows;
  private final ColumnReader numbers;
  private final Ranges frame;
  private final Position position;
  private final boolean growing;
  private long start;
  private long end = -1;

  /** Room before the frame. It doubles whenever a frame has moved back out of the span. */
  private long roomBehind;

  /** A frame is {@code growing} if it always starts with its partition. */
  FrameSpan(NonNullRows rows, Ranges frame, Position position, boolean growing) {
    this.rows = rows;
    this.frame = frame;
    this.position = position;
    this.growing = growing;
    numbers = rows.numbers();
  }

  @Override
  public boolean follow() {
    frame.follow();
    if (frame.start(0) >= start && frame.end() <= end) {
      return false;
    }
    surroundFrame();
    return true;
  }

  @Override
  public Ranges frame() {
    return frame;
  }

  @Override
  public long start() {
    return start;
  }

  @Override
  public long size() {
    return end - start;
  }

  @Override
  public Rows rows() {
    return rows.scan(start, end);
  }

  private void surroundFrame() {
    if (frame.start(0) < start) {
      roomBehind = 2 * Math.max(roomBehind, start - frame.start(0));
    }
    long partitionStart = numbers.integer(position.partitionStart());
    long partitionEnd = numbers.integer(position.partitionEnd());
    roomBehind = Math.min(roomBehind, partitionEnd - partitionStart);
    start = Math.max(partitionStart, frame.start(0) - roomBehind);
    long wanted = Math.max(start + MIN_ROWS, frame.end() + FRAMES_AHEAD * (frame.end() - start));
    if (partitionEnd - partitionStart < MIN_PARTITION_ROWS) {
      end = Math.min(wanted, rows.size());
    } else {
      end = growing ? partitionEnd : Math.min(wanted, partitionEnd);
    }
  }
}
