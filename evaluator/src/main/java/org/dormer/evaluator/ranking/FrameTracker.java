package org.dormer.evaluator.ranking;

import java.util.Arrays;
import org.dormer.evaluator.aggregate.Ranges;

/** Keeps a set equal to the ranks of a frame, at the cost of the rows that enter and leave. */
final class FrameTracker {
  private final Ranges frame;
  private final Ranking ranking;
  private final RankSet set;
  private final ScratchSpace scratch;

  /** The ranges that the set holds. */
  private final long[] starts;

  private final long[] ends;

  FrameTracker(Ranges frame, Ranking ranking, RankSet set, ScratchSpace scratch) {
    this.frame = frame;
    this.ranking = ranking;
    this.set = set;
    this.scratch = scratch;
    starts = new long[frame.ranges()];
    ends = new long[frame.ranges()];
  }

  /**
   * Starts on a new ranking. Going by rank touches every array in order, and spares a frame that
   * never moves the ranks by row.
   */
  void restart() {
    set.reset();
    long size = ranking.size();
    for (long rank = 0; rank < size; rank++) {
      scratch.step();
      if (frame.contains(ranking.row(rank))) {
        set.add(rank);
      }
    }
    Arrays.setAll(starts, frame::start);
    Arrays.setAll(ends, frame::end);
  }

  /** Catches up with the frame. */
  void move() {
    for (int range = 0; range < starts.length; range++) {
      if (starts[range] != frame.start(range) || ends[range] != frame.end(range)) {
        exchangeRows();
      }
    }
  }

  /** A row that passes between ranges leaves before it enters. */
  private void exchangeRows() {
    for (int range = 0; range < starts.length; range++) {
      remove(starts[range], Math.min(ends[range], frame.start(range)));
      remove(Math.max(starts[range], frame.end(range)), ends[range]);
    }
    for (int range = 0; range < starts.length; range++) {
      add(frame.start(range), Math.min(frame.end(range), starts[range]));
      add(Math.max(frame.start(range), ends[range]), frame.end(range));
      starts[range] = frame.start(range);
      ends[range] = frame.end(range);
    }
  }

  private void add(long from, long to) {
    for (long row = from; row < to; row++) {
      set.add(ranking.rank(row));
    }
  }

  private void remove(long from, long to) {
    for (long row = from; row < to; row++) {
      set.remove(ranking.rank(row));
    }
  }
}
