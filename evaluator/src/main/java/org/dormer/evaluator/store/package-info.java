/** Rows that can be read again by position, from memory or from disk. */
@NullMarked
package org.dormer.evaluator.store;

import org.jspecify.annotations.NullMarked;
