package org.dormer.evaluator.ranking;

import org.dormer.evaluator.aggregate.Ranges;
import org.dormer.evaluator.column.Rows;

/** A range of rows that contains the current frame, and usually many of the following ones. */
public interface RowSpan {
  /** Moves the frame to the current row, and returns whether the span had to move too. */
  boolean follow();

  Ranges frame();

  long start();

  long size();

  /** Reads the span's rows from the first. */
  Rows rows();
}
