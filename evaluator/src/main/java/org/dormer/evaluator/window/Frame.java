package org.dormer.evaluator.window;

/** Which rows of its partition a function reads for each row. */
public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
  /** What an offset counts. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** The rows that are left out although they lie between the bounds. */
  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    /** The current row and its peers. */
    GROUP,
    /** The current row's peers, but not the row itself. */
    TIES
  }
}
