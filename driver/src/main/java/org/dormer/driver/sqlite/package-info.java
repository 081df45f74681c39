/** The adapter for sqlite-jdbc. */
@NullMarked
package org.dormer.driver.sqlite;

import org.jspecify.annotations.NullMarked;
