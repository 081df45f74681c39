/**
 * Fixtures for black-box tests against real databases. Start from {@link
 * org.dormer.compat.Comparison} to compare answers, or from {@link org.dormer.compat.Scratch} for
 * connections.
 */
package org.dormer.compat;
