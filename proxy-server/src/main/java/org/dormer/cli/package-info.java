/** The {@code dormer} command. */
@NullMarked
package org.dormer.cli;

import org.jspecify.annotations.NullMarked;
