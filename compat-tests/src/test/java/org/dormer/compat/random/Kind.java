package org.dormer.compat.random;

import java.util.List;
import java.util.Locale;

/** A class of values, as fine as is needed to keep expressions valid and deterministic. */
enum Kind {
  /** Small enough that no sum or product overflows. */
  INTEGER,
  /** Small, but an error if a subtraction takes it below zero. */
  UNSIGNED,
  DECIMAL,
  /** Small binary fractions, which add up exactly: SQLite's sliding sums drift on others. */
  REAL,
  EXTREME_INTEGER,
  EXTREME_DECIMAL,
  EXTREME_REAL,
  FLOAT,
  /** No two values are equal under the collation. */
  TEXT,
  /** Text that differs only in case or padding, which the collation may ignore. */
  FOLDED_TEXT,
  BINARY,
  ENUM,
  DATE,
  DATETIME,
  TIME,
  /** TIMESTAMPs around the changes of {@code SummerTime}. */
  INSTANT,
  YEAR,
  BITS,
  /** JSON scalars. */
  JSON,
  /** Dates of which some are {@code 0000-00-00}. */
  ZERO_DATE,
  /** Integers and the reals that equal them, in one column. */
  MIXED_NUMBER,
  /** Numbers, text and blobs in one column. */
  MIXED,
  CONDITION,
  /** A floating result, whose last bits depend on the order of operations. */
  APPROXIMATE,
  /** A decimal quotient, whose hidden digits MySQL keeps or drops depending on its plan. */
  QUOTIENT,
  /** A JSON array or object, which MySQL sorts by its length alone. */
  DOCUMENT,
  /** A result that no rule takes further. */
  FINAL;

  List<String> columnNames() {
    String name = name().toLowerCase(Locale.ROOT);
    return List.of("a_" + name, "b_" + name);
  }

  String placeholder() {
    return "{" + this + "}";
  }

  /** Whether every right implementation agrees on which values are equal. */
  boolean isComparable() {
    return this != APPROXIMATE && this != QUOTIENT && this != DOCUMENT;
  }

  /** Makes equal values look alike, for wherever an engine may show either of them. */
  String canonical(String sql) {
    return switch (this) {
      case FOLDED_TEXT -> "UPPER(RTRIM(" + sql + "))";
      case MIXED_NUMBER -> "(" + sql + " + 0.0)";
      default -> sql;
    };
  }
}
