/** Statement in, runnable query out. Start at {@link org.dormer.rewriter.Session}. */
@NullMarked
package org.dormer.rewriter;

import org.jspecify.annotations.NullMarked;
