package org.dormer.evaluator.window;

/** The edge of a group of peers whose distance each row has for itself. */
final class PerRowGroupEdge extends SearchedEdge {
  private final PerRowOffsets distances;
  private final boolean isEnd;
  private final ColumnReader current;
  private final ColumnReader searched;

  /** The number of the first group after the edge. */
  private long target;

  PerRowGroupEdge(PerRowOffsets distances, boolean isEnd, WindowContext context) {
    super(false);
    this.distances = distances;
    this.isEnd = isEnd;
    current = context.peerNumbers();
    searched = context.peerNumbers();
  }

  @Override
  void aim(Position position) {
    target = current.integer(position.row()) + distances.of(position) + (isEnd ? 1 : 0);
  }

  @Override
  boolean isBefore(long row) {
    return searched.integer(row) < target;
  }
}
