/** Serves each client over a MySQL connection of its own, and runs what that server cannot. */
@NullMarked
package org.dormer.proxy.relay;

import org.jspecify.annotations.NullMarked;
