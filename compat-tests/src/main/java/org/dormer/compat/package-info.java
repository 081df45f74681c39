/**
 * Fixtures for black-box tests against real databases. Among the test sources, start from {@code
 * Comparison} to compare answers, or from {@code Scratch} for connections. The main sources hold
 * what the benchmarks use too.
 */
@NullMarked
package org.dormer.compat;

import org.jspecify.annotations.NullMarked;
