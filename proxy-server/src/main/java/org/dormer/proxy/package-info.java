/** The {@code dormer} command. */
@NullMarked
package org.dormer.proxy;

import org.jspecify.annotations.NullMarked;
