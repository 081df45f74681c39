/** Times window queries end to end. {@code scripts/benchmark} runs it. */
@NullMarked
package org.dormer.benchmarks;

import org.jspecify.annotations.NullMarked;
