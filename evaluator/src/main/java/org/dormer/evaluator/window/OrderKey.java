package org.dormer.evaluator.window;

import org.dormer.evaluator.scalar.Scalar;

/**
 * One key of an order within a frame.
 *
 * @param nullsFirst where NULLs stand, whatever the direction
 */
public record OrderKey(Scalar key, boolean descending, boolean nullsFirst) {}
