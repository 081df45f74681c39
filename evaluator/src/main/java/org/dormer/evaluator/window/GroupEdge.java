package org.dormer.evaluator.window;

/** The edge of the group of peers that lies some groups away from the current row's. */
record GroupEdge(long distance, boolean isEnd, GroupCursor current, GroupCursor target)
    implements FrameEdge {
  @Override
  public long locate(Position position) {
    current.follow(position);
    if (position.row() == position.partitionStart()) {
      target.restart(position.row());
    }
    while (target.number() - current.number() < distance) {
      if (target.end() == position.partitionEnd()) {
        return position.partitionEnd();
      }
      target.advance();
    }
    return isEnd ? target.end() : target.start();
  }
}
