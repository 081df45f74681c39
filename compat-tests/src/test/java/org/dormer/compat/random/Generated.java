package org.dormer.compat.random;

import java.util.List;
import java.util.stream.Stream;

/** A statement that has one right outcome. */
sealed interface Generated permits Select, Nested, Write, OptimizerWorkload.Statement {
  /** The text, with its {@link Parameters} marked. */
  String sql();

  boolean isOrdered();

  /** Smaller statements that have one right outcome too. */
  Stream<? extends Generated> simpler();

  /** The same statement in words that the oracle has, and gets right. */
  default Generated forOracle() {
    return this;
  }

  /** For a write, the query that shows its table afterwards; else null. */
  default String contents() {
    return null;
  }

  /** What must run before each execution. */
  default List<String> reset() {
    return List.of();
  }
}
