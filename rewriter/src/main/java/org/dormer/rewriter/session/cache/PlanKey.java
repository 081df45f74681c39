package org.dormer.rewriter.session.cache;

import org.dormer.rewriter.dialect.DialectSettings;
import org.dormer.rewriter.optimizer.RuleSet;
import org.dormer.rewriter.syntax.StatementTemplate;

/**
 * All that a plan is made from, apart from its {@link PlanDependencies}.
 *
 * @param maxRows the most rows that the caller wants
 * @param dataSource keeps the plans of different databases, drivers and accounts apart
 */
record PlanKey(
    StatementTemplate.Shape shape,
    long maxRows,
    DialectSettings settings,
    RuleSet rules,
    Object dataSource) {
  PlanKey with(StatementTemplate.Shape otherShape, RuleSet otherRules) {
    return new PlanKey(otherShape, maxRows, settings, otherRules, dataSource);
  }
}
