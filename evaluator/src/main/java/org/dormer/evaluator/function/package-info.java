/** The window functions. */
@NullMarked
package org.dormer.evaluator.function;

import org.jspecify.annotations.NullMarked;
