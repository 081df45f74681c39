/**
 * Seeded random tables and window queries, answered by Dormer on an old engine and by the modern
 * engine. Every query has exactly one right answer, whatever the order of the stored rows.
 *
 * <p>A {@code Grammar} lists an engine's types and functions. {@code Selects} builds a query on any
 * {@code Source}, so a new shape of FROM clause is one more case in {@code Sources}. {@code
 * Subqueries} stacks queries on each other, and {@code Writes} puts them into writes.
 */
package org.dormer.compat.random;
