/** The window functions that Dormer knows, by their SQL names. */
@NullMarked
package org.dormer.rewriter.function;

import org.jspecify.annotations.NullMarked;
