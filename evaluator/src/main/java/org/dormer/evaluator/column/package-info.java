/** Values, held a column at a time, and the stream of batches that operators pass along. */
@NullMarked
package org.dormer.evaluator.column;

import org.jspecify.annotations.NullMarked;
