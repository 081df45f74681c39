/** The rules, one class each, and what several of them know of how rows pass through a plan. */
@NullMarked
package org.dormer.rewriter.optimizer.rule;

import org.jspecify.annotations.NullMarked;
