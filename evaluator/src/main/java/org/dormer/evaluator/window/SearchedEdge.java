package org.dormer.evaluator.window;

/**
 * An edge that is found by testing rows. The search starts from the last place and doubles its
 * stride, so it costs the logarithm of the distance moved.
 */
abstract class SearchedEdge implements FrameEdge {
  private final boolean monotonic;
  private long edge;

  /** A {@code monotonic} edge never moves back within a partition. */
  SearchedEdge(boolean monotonic) {
    this.monotonic = monotonic;
  }

  /** Works out what the current row's edge is to be. */
  abstract void aim(Position position);

  /** Whether a row is before the edge that was last aimed at. */
  abstract boolean isBefore(long row);

  @Override
  public final long locate(Position position) {
    aim(position);
    // The edge is in [low, high].
    long low = Math.max(edge, position.partitionStart());
    long high = position.partitionEnd();
    if (!monotonic) {
      for (long stride = 1; low > position.partitionStart(); stride *= 2) {
        if (isBefore(low - 1)) {
          break;
        }
        high = low - 1;
        low = Math.max(position.partitionStart(), low - stride);
      }
    }
    for (long origin = low; low < high; ) {
      long probe = low + Math.min(low - origin, high - low) / 2;
      if (isBefore(probe)) {
        low = probe + 1;
      } else {
        high = probe;
      }
    }
    edge = low;
    return edge;
  }
}
