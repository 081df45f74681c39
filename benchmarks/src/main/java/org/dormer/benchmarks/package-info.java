/**
 * Times window queries end to end. {@code scripts/benchmark} runs it. A {@code Suite} names queries
 * and tables, each {@code Side} enters a query in its own way, and an {@code InterleavedRun} times
 * the candidates and checks their answers.
 */
@NullMarked
package org.dormer.benchmarks;

import org.jspecify.annotations.NullMarked;
