/** Which statements may work at once, so that together they fit the heap. */
@NullMarked
package org.dormer.evaluator.admission;

import org.jspecify.annotations.NullMarked;
