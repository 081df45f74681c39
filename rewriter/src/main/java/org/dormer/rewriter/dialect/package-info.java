/** All that differs from one backend to the next. Nothing else asks which backend it has. */
@NullMarked
package org.dormer.rewriter.dialect;

import org.jspecify.annotations.NullMarked;
