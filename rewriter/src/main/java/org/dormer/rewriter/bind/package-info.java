/**
 * Resolves the names of a query block, cuts it into what the backend computes and what Dormer does,
 * and gives every part its type.
 */
@NullMarked
package org.dormer.rewriter.bind;

import org.jspecify.annotations.NullMarked;
