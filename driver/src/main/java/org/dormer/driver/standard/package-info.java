/** The adapter for any JDBC driver, which uses nothing but JDBC. */
@NullMarked
package org.dormer.driver.standard;

import org.jspecify.annotations.NullMarked;
