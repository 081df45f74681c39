package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.Set;
import java.util.function.Predicate;
import org.dormer.rewriter.syntax.Grammar;

/**
 * What isolation depends on, besides the statement and its tables.
 *
 * @param level the one that the session's transactions have unless they are given another
 * @param isolationUnknown whether the caller's transaction may have been given a lower one
 * @param isBuiltIn true of most names that can be no stored function
 * @param volatileFunctions those whose result differs from call to call
 */
public record SessionState(
    Grammar grammar,
    boolean autocommit,
    IsolationLevel level,
    boolean isolationUnknown,
    long maxPacket,
    boolean mySql8,
    Predicate<String> isBuiltIn,
    Set<String> volatileFunctions) {}
