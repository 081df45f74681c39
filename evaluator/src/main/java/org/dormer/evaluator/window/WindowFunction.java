package org.dormer.evaluator.window;

import org.dormer.evaluator.column.Vector;

/** A function with its arguments. It is immutable, so a cached plan can run it many times. */
public interface WindowFunction {
  /** Asks the context for all that the function will need, before any row is read. */
  Evaluation start(WindowContext context);

  /** One run of a function. */
  @FunctionalInterface
  interface Evaluation {
    /**
     * Adds the result for the current row. It is called for each row in order, or, if the frame is
     * the whole partition, perhaps only for the first of each.
     */
    void addResult(Vector results);
  }
}
