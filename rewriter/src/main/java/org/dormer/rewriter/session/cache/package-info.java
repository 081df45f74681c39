/** Keeps the work of binding and planning a statement for its next executions. */
@NullMarked
package org.dormer.rewriter.session.cache;

import org.jspecify.annotations.NullMarked;
