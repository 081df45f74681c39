/**
 * Reads as much of a statement as lies on the way to a window. Everything else stays a span of the
 * user's own text.
 */
@NullMarked
package org.dormer.rewriter.syntax;

import org.jspecify.annotations.NullMarked;
