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
  NUMERIC;

  /** The affinity that a comparison applies to both of its sides. */
  Affinity against(Affinity other) {
    if (this == NONE || other == NONE) {
      return this == NONE ? other : this;
    }
    return this == NUMERIC || other == NUMERIC ? NUMERIC : BLOB;
  }

  Scalar apply(Scalar values) {
    return switch (this) {
      case NONE, BLOB -> values;
      case TEXT -> Conversions.textAffinity(values);
      case NUMERIC -> Conversions.numericAffinity(values);
    };
  }

  static Affinity ofTypeName(String folded) {
    if (folded.contains("INT")) {
      return NUMERIC;
    } else if (Stream.of("CHAR", "CLOB", "TEXT").anyMatch(folded::contains)) {
      return TEXT;
    }
    return folded.contains("BLOB") ? BLOB : NUMERIC;
  }
}
