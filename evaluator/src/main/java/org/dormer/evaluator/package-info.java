/** Computes over column batches within a memory budget. Knows nothing of SQL text or JDBC. */
@NullMarked
package org.dormer.evaluator;

import org.jspecify.annotations.NullMarked;
