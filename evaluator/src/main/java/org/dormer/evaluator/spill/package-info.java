/** The memory budget, and the file that takes what does not fit in it. */
@NullMarked
package org.dormer.evaluator.spill;

import org.jspecify.annotations.NullMarked;
