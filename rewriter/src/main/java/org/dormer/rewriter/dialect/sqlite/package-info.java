/** SQLite, with the answers of its current release. */
@NullMarked
package org.dormer.rewriter.dialect.sqlite;

import org.jspecify.annotations.NullMarked;
