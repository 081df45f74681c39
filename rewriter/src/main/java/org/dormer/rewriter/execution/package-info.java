/** Runs a plan on a backend: its operators, its placeholders and its writes. It never plans. */
@NullMarked
package org.dormer.rewriter.execution;

import org.jspecify.annotations.NullMarked;
