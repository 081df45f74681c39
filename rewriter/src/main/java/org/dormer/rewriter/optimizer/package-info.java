/** Makes the plan of a statement, and improves it by rules in named phases. */
@NullMarked
package org.dormer.rewriter.optimizer;

import org.jspecify.annotations.NullMarked;
