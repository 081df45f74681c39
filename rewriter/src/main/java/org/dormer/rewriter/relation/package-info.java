/**
 * What a statement computes, as relations over terms: the result of binding, and the input of
 * planning.
 */
@NullMarked
package org.dormer.rewriter.relation;

import org.jspecify.annotations.NullMarked;
