/** {@code dormer query} and {@code dormer check}, which are clients of the driver. */
@NullMarked
package org.dormer.cli.query;

import org.jspecify.annotations.NullMarked;
