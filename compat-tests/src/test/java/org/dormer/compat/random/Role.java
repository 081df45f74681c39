package org.dormer.compat.random;

/** What a window function depends on, which decides the windows it can be given. */
enum Role {
  /** Peer groups alone. */
  RANKING,
  /** The order of all rows. */
  POSITION,
  /** The frame's rows in their order. */
  FRAME_VALUE,
  /** The frame's rows in any order. */
  AGGREGATE,
  ORDERED_AGGREGATE,
  /** The frame's rows in their order, where the oracle is right only while none has left it. */
  RUNNING_AGGREGATE;

  boolean needsTotalOrder() {
    return this != RANKING && this != AGGREGATE;
  }

  boolean usesFrame() {
    return this != RANKING && this != POSITION;
  }

  boolean isAggregate() {
    return this == AGGREGATE || this == ORDERED_AGGREGATE || this == RUNNING_AGGREGATE;
  }
}
