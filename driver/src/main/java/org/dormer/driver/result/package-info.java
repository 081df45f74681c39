/** The result set of a window query, which presents local rows as the vendor's driver would. */
@NullMarked
package org.dormer.driver.result;

import org.jspecify.annotations.NullMarked;
