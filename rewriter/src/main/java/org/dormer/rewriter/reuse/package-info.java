/** Keeps the work of binding and planning a statement for its next executions. */
@NullMarked
package org.dormer.rewriter.reuse;

import org.jspecify.annotations.NullMarked;
