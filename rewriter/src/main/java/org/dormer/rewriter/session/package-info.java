/** Statement in, runnable query out. Start at {@link org.dormer.rewriter.session.Session}. */
@NullMarked
package org.dormer.rewriter.session;

import org.jspecify.annotations.NullMarked;
