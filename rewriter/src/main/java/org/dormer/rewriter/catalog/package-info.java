/** The window functions that Dormer knows, by their SQL names. */
@NullMarked
package org.dormer.rewriter.catalog;

import org.jspecify.annotations.NullMarked;
