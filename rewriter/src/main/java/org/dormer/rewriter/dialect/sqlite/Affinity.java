package org.dormer.rewriter.dialect.sqlite;

import java.util.stream.Stream;
import org.dormer.evaluator.scalar.Scalar;

/** What an expression prefers the other side of a comparison to be. */
enum Affinity {
  /** No preference: the affinity of most expressions. */
  NONE,
  /** Values stay as they are: the affinity of a column without a type. */
  BLOB,
  TEXT,
  NUMERIC,
  INTEGER,
  REAL;

  /** The affinity that a comparison applies to both of its sides. */
  Affinity against(Affinity other) {
    if (this == NONE || other == NONE) {
      Affinity only = this == NONE ? other : this;
      return only.isNumeric() ? NUMERIC : only;
    }
    return isNumeric() || other.isNumeric() ? NUMERIC : BLOB;
  }

  /** The three numeric affinities differ only in what a table stores. */
  boolean isNumeric() {
    return compareTo(NUMERIC) >= 0;
  }

  /** The affinity in the flags of a comparison's opcode. */
  static Affinity ofFlags(long flags) {
    return switch ((int) flags & 7) {
      case 0 -> NONE;
      case 1 -> BLOB;
      case 2 -> TEXT;
      case 4 -> INTEGER;
      case 5 -> REAL;
      default -> NUMERIC;
    };
  }

  Scalar apply(Scalar values) {
    return switch (this) {
      case NONE, BLOB -> values;
      case TEXT -> Conversions.textAffinity(values);
      case NUMERIC, INTEGER, REAL -> Conversions.numericAffinity(values);
    };
  }

  static Affinity ofTypeName(String folded) {
    if (folded.contains("INT")) {
      return INTEGER;
    } else if (Stream.of("CHAR", "CLOB", "TEXT").anyMatch(folded::contains)) {
      return TEXT;
    }
    if (folded.contains("BLOB")) {
      return BLOB;
    }
    return Stream.of("REAL", "FLOA", "DOUB").anyMatch(folded::contains) ? REAL : NUMERIC;
  }
}
