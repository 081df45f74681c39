/** Statements far larger than real ones: answered at a linear cost, or refused. */
package org.dormer.compat.limits;
