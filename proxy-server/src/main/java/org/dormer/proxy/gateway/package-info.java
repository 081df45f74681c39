/** Serves a JDBC database to MySQL clients: their logins and their commands. */
@NullMarked
package org.dormer.proxy.gateway;

import org.jspecify.annotations.NullMarked;
