/** The backend for MySQL and MariaDB, which the driver and the relay share. */
@NullMarked
package org.dormer.driver.mysql;

import org.jspecify.annotations.NullMarked;
