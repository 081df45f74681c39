package org.dormer.rewriter.session.cache;

import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.syntax.Literals;

/**
 * One execution's wish for a plan.
 *
 * @param maxRows the most rows that the caller wants
 */
public record Request(String sql, Literals literals, long maxRows, Backend backend) {}
