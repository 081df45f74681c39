/** A stable external sort on keys packed into longs. */
@NullMarked
package org.dormer.evaluator.sort;

import org.jspecify.annotations.NullMarked;
