/**
 * Lets a MySQL 5.x server pass for 8.0, since many frameworks send windows to no other. What they
 * then send in 8.0's syntax is translated if the old server has an equivalent, and is otherwise
 * refused, here or by that server.
 */
@NullMarked
package org.dormer.rewriter.session.mysql8;

import org.jspecify.annotations.NullMarked;
