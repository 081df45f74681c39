/** The adapters for MySQL Connector/J and MariaDB Connector/J. */
@NullMarked
package org.dormer.driver.mysql.connector;

import org.jspecify.annotations.NullMarked;
