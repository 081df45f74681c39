/** The plan of a statement: an immutable Calcite tree, and the lowering of bound rows into it. */
@NullMarked
package org.dormer.rewriter.plan;

import org.jspecify.annotations.NullMarked;
