package org.dormer.rewriter.execution;

import org.dormer.evaluator.window.Omitted;
import org.dormer.rewriter.plan.RowCounts;

/**
 * The part of its only partition that a window is given.
 *
 * @param skipped so many of its first rows are only read for the others, and get wrong results
 * @param kept so many rows after those get right ones
 */
record Excerpt(Omitted omitted, long skipped, long kept) {
  static final Excerpt WHOLE = new Excerpt(Omitted.NOTHING, 0, RowCounts.UNLIMITED);
}
