package org.dormer.rewriter.dialect;

import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.expression.Term;

/**
 * What a backend's GROUP_CONCAT of GROUP BY does beyond the window function.
 *
 * @param keptBytes no more of a result is needed
 * @param finish makes the result from that much
 * @param usesTree whether DISTINCT sorts the values, and ORDER BY reverses those that it leaves
 *     tied
 */
public record GroupConcatRules(
    DataType type, long keptBytes, UnaryOperator<Term> finish, boolean usesTree) {}
