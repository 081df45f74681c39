/** Finds the vendors' JDBC drivers, which {@code dormer.jar} does not hold. */
@NullMarked
package org.dormer.proxy.drivers;

import org.jspecify.annotations.NullMarked;
