/** Row-wise computations. */
@NullMarked
package org.dormer.evaluator.scalar;

import org.jspecify.annotations.NullMarked;
