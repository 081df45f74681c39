package org.dormer.evaluator.column;

/** How one value is held. What it means (a scale, a date) is known only to the caller. */
public enum Kind {
  NULL,
  /** A {@code long}: an integer, an unscaled decimal or a packed time. */
  INTEGER,
  /** An integer or unscaled decimal that does not fit a {@code long}. */
  WIDE,
  /** A {@code double}, never NaN. */
  REAL,
  /** UTF-8 bytes. */
  TEXT,
  BLOB
}
