/** The typed columns of a query, each with the way in which it is computed from others. */
@NullMarked
package org.dormer.rewriter.expression;

import org.jspecify.annotations.NullMarked;
