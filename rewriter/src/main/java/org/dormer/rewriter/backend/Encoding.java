package org.dormer.rewriter.backend;

/** How the values of a type are held in a vector. */
public enum Encoding {
  /** INTEGER or WIDE: the value times ten to the power of the type's scale. */
  EXACT,
  /** REAL, with all its bits: rounding for display is left to whoever serves the result. */
  REAL,
  /** TEXT. */
  TEXT,
  /** BLOB. */
  BYTES,
  /** INTEGER: a {@link PackedTime#dateTime}, in the session's time zone. */
  DATE_TIME,
  /** INTEGER: signed microseconds. */
  TIME,
  /** Any kind but WIDE, as the backend holds it. */
  DYNAMIC
}
