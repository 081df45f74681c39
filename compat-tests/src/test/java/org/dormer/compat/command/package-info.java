/** {@code dormer query} and {@code dormer check}, on real databases. */
package org.dormer.compat.command;
