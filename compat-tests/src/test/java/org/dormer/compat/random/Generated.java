package org.dormer.compat.random;

import java.util.List;
import java.util.stream.Stream;

/** A statement that has one right outcome. */
sealed interface Generated permits Select, Nested, Write {
  /** The text, with its {@link Parameters} marked. */
  String sql();

  boolean isOrdered();

  /** Smaller statements that have one right outcome too. */
  Stream<? extends Generated> simpler();

  /** What must run before each execution. */
  default List<String> reset() {
    return List.of();
  }
}
