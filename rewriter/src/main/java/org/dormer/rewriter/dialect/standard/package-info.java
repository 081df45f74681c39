/** Any other database with a JDBC driver, with the answers of the SQL standard. */
@NullMarked
package org.dormer.rewriter.dialect.standard;

import org.jspecify.annotations.NullMarked;
