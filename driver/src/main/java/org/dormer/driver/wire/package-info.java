/**
 * Column definitions and values as the MySQL protocol carries them. Nothing here knows a driver.
 */
@NullMarked
package org.dormer.driver.wire;

import org.jspecify.annotations.NullMarked;
