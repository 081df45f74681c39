/** The adapters for MySQL Connector/J and MariaDB Connector/J. */
@NullMarked
package org.dormer.driver.mysql;

import org.jspecify.annotations.NullMarked;
