/** Finds rows by their keys, in memory. */
@NullMarked
package org.dormer.evaluator.hash;

import org.jspecify.annotations.NullMarked;
