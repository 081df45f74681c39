package org.dormer.rewriter.expression;

import org.dormer.evaluator.operator.TopRows;
import org.jspecify.annotations.Nullable;

/**
 * What the binder and the optimizer may assume about a window function.
 *
 * @param seesOrder whether the result rests on the order of the rows that it reads, and not just on
 *     which they are
 * @param rank how it numbers peers, if it numbers the rows of a partition from 1 up
 */
public record FunctionProperties(Reach reach, boolean seesOrder, TopRows.@Nullable Ties rank) {
  public static final FunctionProperties ROW_NUMBER =
      new FunctionProperties(Reach.POSITION, true, TopRows.Ties.ROW_NUMBER);

  /** A function of the rows in its frame, in any order. */
  public static final FunctionProperties AGGREGATE =
      new FunctionProperties(Reach.FRAME, false, null);

  /** The rows of its partition that a function reads. All but one ignore the frame. */
  public enum Reach {
    /** None: it needs only the number of the rows, or the groups, before the current one. */
    POSITION,
    /** The peers of the current row, and the numbers of the rows before and after them. */
    SHARE,
    /** None: it needs only their number. */
    SIZE,
    /** The current row and those before it. */
    EARLIER_ROWS,
    /** The row that lies as far ahead as the second argument says, or back if that is negative. */
    OFFSET_ROW,
    /** The same, if that is known not to lie ahead. */
    EARLIER_ROW,
    FRAME,
    PARTITION
  }
}
