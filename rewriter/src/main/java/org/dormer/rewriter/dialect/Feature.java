package org.dormer.rewriter.dialect;

/** The parts of window SQL that a backend's version may lack. */
public enum Feature {
  /** OVER, with the ranking and value functions and the five standard aggregates. */
  WINDOWS,
  /** Dormer's own functions, which no backend has. */
  EXTENSIONS,
  TOTAL,
  STATISTICS,
  BITWISE,
  GROUP_CONCAT,
  STRING_AGG,
  /** The third argument of LAG and LEAD. */
  SHIFT_DEFAULT,
  FILTER,
  /** A window that extends another. */
  INHERITANCE,
  NULLS_ORDER,
  RANGE_OFFSETS,
  INTERVAL_OFFSETS,
  GROUPS,
  EXCLUDE,
  /** WITH and WITH RECURSIVE. */
  WITH
}
