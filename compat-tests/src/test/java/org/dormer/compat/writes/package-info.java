/** Writes that hold windows, and the transactions around them, against the modern engines. */
package org.dormer.compat.writes;
