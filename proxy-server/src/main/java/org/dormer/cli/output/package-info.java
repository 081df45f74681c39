/** Prints results as tables, CSV or JSON lines, in memory that does not grow with the rows. */
@NullMarked
package org.dormer.cli.output;

import org.jspecify.annotations.NullMarked;
