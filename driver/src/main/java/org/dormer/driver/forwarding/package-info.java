/** Plain delegates for the JDBC methods in which Dormer has no part. */
@NullMarked
package org.dormer.driver.forwarding;

import org.jspecify.annotations.NullMarked;
