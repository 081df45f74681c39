/** A server for MySQL clients: a relay to a MySQL server, or a gateway to a JDBC database. */
@NullMarked
package org.dormer.proxy;

import org.jspecify.annotations.NullMarked;
