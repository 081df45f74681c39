/**
 * Keeps plans for later executions, on any connection. Planning depends on nothing but a {@link
 * org.dormer.rewriter.session.cache.PlanKey} and the backend's answers to some queries, so a plan
 * is right wherever both are the same again.
 */
@NullMarked
package org.dormer.rewriter.session.cache;

import org.jspecify.annotations.NullMarked;
