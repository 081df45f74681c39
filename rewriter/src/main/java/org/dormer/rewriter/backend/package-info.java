/** What the rewriter needs from a database connection, and the types that cross that border. */
@NullMarked
package org.dormer.rewriter.backend;

import org.jspecify.annotations.NullMarked;
