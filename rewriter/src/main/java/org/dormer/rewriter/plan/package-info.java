/** Arranges terms into a Calcite tree of steps, improves it by a few rules, and runs it. */
@NullMarked
package org.dormer.rewriter.plan;

import org.jspecify.annotations.NullMarked;
