/**
 * What needs the rows of a frame in the order of their values: DISTINCT, percentiles, the mode and
 * ordered concatenation. A span of rows around the frame is sorted once, and the frame is then a
 * set of ranks that changes as rows enter and leave.
 */
@NullMarked
package org.dormer.evaluator.ranking;

import org.jspecify.annotations.NullMarked;
