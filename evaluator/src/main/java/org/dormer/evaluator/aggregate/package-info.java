/** How a range of rows is aggregated, whatever the function and wherever the range comes from. */
@NullMarked
package org.dormer.evaluator.aggregate;

import org.jspecify.annotations.NullMarked;
