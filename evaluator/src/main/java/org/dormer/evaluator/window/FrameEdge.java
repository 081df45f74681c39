package org.dormer.evaluator.window;

/** Finds one end of the frame: its first row, or the row after its last. */
interface FrameEdge {
  /** A position within the partition or at its end. It must be called for every row. */
  long locate(Position position);

  static FrameEdge of(Frame.Unit unit, Bound bound, boolean isEnd, WindowContext context) {
    if (bound instanceof Bound.Unbounded) {
      return isEnd ? Position::partitionEnd : Position::partitionStart;
    }
    if (bound instanceof Bound.Value value) {
      return new ValueEdge(value, isEnd, context);
    }
    if (bound instanceof Bound.PerRow perRow) {
      PerRowOffsets distances =
          new PerRowOffsets(context.values(perRow.offset()), perRow.preceding());
      return unit == Frame.Unit.ROWS
          ? position -> position.offset(distances.of(position) + (isEnd ? 1 : 0))
          : new PerRowGroupEdge(distances, isEnd, context);
    }
    long distance = bound instanceof Bound.Offset offset ? offset.distance() : 0;
    if (unit == Frame.Unit.ROWS) {
      long reach = isEnd && distance < Long.MAX_VALUE ? distance + 1 : distance;
      return position -> position.offset(reach);
    }
    GroupCursor peers = context.peers();
    if (distance != 0) {
      return new GroupEdge(distance, isEnd, peers, context.peers());
    }
    return position -> {
      peers.follow(position);
      return isEnd ? peers.end() : peers.start();
    };
  }
}
