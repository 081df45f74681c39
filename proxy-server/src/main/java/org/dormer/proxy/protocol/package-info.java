/** The MySQL wire protocol: its packets, and the connections that carry them. */
@NullMarked
package org.dormer.proxy.protocol;

import org.jspecify.annotations.NullMarked;
