/**
 * Makes the statements that stand for one of the caller's act as one on MySQL, whatever other
 * clients do meanwhile. {@link org.dormer.rewriter.dialect.mysql.isolation.MySqlAttempt} has the
 * plan.
 */
@NullMarked
package org.dormer.rewriter.dialect.mysql.isolation;

import org.jspecify.annotations.NullMarked;
