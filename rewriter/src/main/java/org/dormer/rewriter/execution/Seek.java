package org.dormer.rewriter.execution;

import java.util.Optional;
import org.dormer.evaluator.column.Rows;

/**
 * A way to read only the rows of a selection, through an index. One statement gives the rows and
 * shows that they are the right ones. Any before it are only guesses, so they need no snapshot.
 */
interface Seek {
  /** Asks whether the rows suit this way, given an index. */
  default boolean pays() {
    return true;
  }

  /** Empty if all the rows must be read after all. */
  Optional<Rows> read();
}
