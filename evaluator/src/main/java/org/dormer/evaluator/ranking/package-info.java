/**
 * What needs the rows of a frame in the order of their values: DISTINCT, percentiles, the mode and
 * ordered concatenation. A span of rows around the frame is sorted once, which gives each row a
 * rank.
 *
 * <p>{@link org.dormer.evaluator.ranking.OrderedFrame} keeps the frame as a set of ranks that
 * changes as rows enter and leave. {@link org.dormer.evaluator.ranking.DistinctFrame} uses the
 * ranks only to link each row to its duplicates.
 */
@NullMarked
package org.dormer.evaluator.ranking;

import org.jspecify.annotations.NullMarked;
