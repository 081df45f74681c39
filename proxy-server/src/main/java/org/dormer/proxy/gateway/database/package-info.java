/** The pooled database, one client's connection to it, and its results. */
@NullMarked
package org.dormer.proxy.gateway.database;

import org.jspecify.annotations.NullMarked;
