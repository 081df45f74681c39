package org.dormer.evaluator.window;

import org.dormer.evaluator.scalar.Scalar;

/** Where a frame starts or ends, relative to the current row. */
public sealed interface Bound {
  /** The partition's first row as a start, and its last as an end. */
  record Unbounded() implements Bound {}

  /** The current row for ROWS; its first or last peer for RANGE and GROUPS. */
  record CurrentRow() implements Bound {}

  /** So many rows or groups away. A negative distance is PRECEDING. */
  record Offset(long distance) implements Bound {}

  /**
   * For ROWS and GROUPS: an offset that each row has for itself.
   *
   * @param offset computed from the input's columns; anything but an INTEGER of 0 or more is an
   *     error
   */
  record PerRow(Scalar offset, boolean preceding) implements Bound {}

  /**
   * For RANGE: as a start, the first row whose first order key is at or after the target in the
   * sort order; as an end, the last row at or before it.
   *
   * @param target computed from the input's columns
   * @param monotonic whether the target never moves back from one row of a partition to the next
   */
  record Value(Scalar target, boolean monotonic) implements Bound {}
}
