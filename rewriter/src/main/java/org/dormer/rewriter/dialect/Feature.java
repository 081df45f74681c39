package org.dormer.rewriter.dialect;

/** The parts of window SQL that a backend's version may lack. */
public enum Feature {
  /** OVER, with the ranking and value functions and the five standard aggregates. */
  WINDOWS,
  /** The functions and clauses that no backend has, such as MODE, IGNORE NULLS and QUALIFY. */
  EXTENSIONS,
  TOTAL,
  STATISTICS,
  BITWISE,
  GROUP_CONCAT,
  STRING_AGG,
  /** JSON_ARRAYAGG and JSON_OBJECTAGG. */
  JSON_AGG,
  /** JSON_GROUP_ARRAY and JSON_GROUP_OBJECT. */
  JSON_GROUP,
  /** MEDIAN over whole partitions. */
  MEDIAN,
  /** PERCENTILE_CONT and PERCENTILE_DISC, with WITHIN GROUP, over whole partitions. */
  WITHIN_GROUP,
  /** MEDIAN, and the percentiles of two arguments, over any window. */
  MOVING_PERCENTILES,
  /** DISTINCT in MIN and MAX, where it changes nothing. */
  DISTINCT_EXTREMES,
  /** RESPECT NULLS and FROM FIRST after a call, which change nothing either. */
  SPELLED_DEFAULTS,
  /** Any expression as the count of LAG, LEAD and NTH_VALUE, and any constant as that of NTILE. */
  COMPUTED_COUNTS,
  /** A column as the count of NTILE. */
  VARYING_BUCKETS,
  /** Any constant as the offset of a frame. */
  COMPUTED_OFFSETS,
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
  WITH,
  /** More than one SELECT that reads the recursive query. */
  SEVERAL_RECURSIVE_PARTS
}
