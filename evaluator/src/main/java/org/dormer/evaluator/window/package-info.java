/** The window operator: partitions, peers and frames, and what a function may ask of them. */
@NullMarked
package org.dormer.evaluator.window;

import org.jspecify.annotations.NullMarked;
