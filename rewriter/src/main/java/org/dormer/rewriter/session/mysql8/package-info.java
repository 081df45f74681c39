/**
 * Lets a MySQL 5.x server pass for 8.0, since many frameworks send windows to no other. What they
 * then say in 8.0's words is translated if the old server has words of the same meaning, and is
 * otherwise refused, here or by that server.
 */
@NullMarked
package org.dormer.rewriter.session.mysql8;

import org.jspecify.annotations.NullMarked;
