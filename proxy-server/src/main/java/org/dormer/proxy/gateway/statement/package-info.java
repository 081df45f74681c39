/** Reads a statement as MySQL would, checks it, and spells it for the database. */
@NullMarked
package org.dormer.proxy.gateway.statement;

import org.jspecify.annotations.NullMarked;
