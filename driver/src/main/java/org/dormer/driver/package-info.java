/**
 * The JDBC driver: its options, and the wrappers that send each statement to the vendor's driver or
 * to the rewriter.
 */
@NullMarked
package org.dormer.driver;

import org.jspecify.annotations.NullMarked;
