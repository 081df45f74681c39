/** Inner and left outer joins, of inputs of any size. */
@NullMarked
package org.dormer.evaluator.join;

import org.jspecify.annotations.NullMarked;
