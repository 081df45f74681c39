/** A tour of window queries that needs no server. */
@NullMarked
package org.dormer.cli.demo;

import org.jspecify.annotations.NullMarked;
