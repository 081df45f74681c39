/** Relational operators over streams of batches. */
@NullMarked
package org.dormer.evaluator.operator;

import org.jspecify.annotations.NullMarked;
