package org.dormer.compat.random;

import java.sql.Connection;

/**
 * A connection under test.
 *
 * @param oracle the modern engine, reached with the same client options
 */
record Subject(String name, Connection connection, Connection oracle) {}
