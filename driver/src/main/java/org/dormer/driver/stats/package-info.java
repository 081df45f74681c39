/**
 * What a window statement costs: the rows that it pulls, the bytes that it spills, and its time.
 */
@NullMarked
package org.dormer.driver.stats;

import org.jspecify.annotations.NullMarked;
