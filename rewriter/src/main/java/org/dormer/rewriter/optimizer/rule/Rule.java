package org.dormer.rewriter.optimizer.rule;

import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.tools.RelBuilderFactory;
import org.dormer.rewriter.plan.PlanContext;
import org.dormer.rewriter.plan.PlanNode;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a node by one that gives the same fields, and the same rows in the same order. A rule is
 * tried again on what it has made, so it must find nothing to do there.
 */
public abstract class Rule<N extends PlanNode> extends RelRule<Rule.Pattern> {
  /** Matches every node of a class. */
  Rule(Class<N> type) {
    super(new Pattern(root -> root.operand(type).anyInputs()));
  }

  /** Empty where the rule does not apply. */
  abstract Optional<PlanNode> rewrite(N node);

  @Override
  public final void onMatch(RelOptRuleCall call) {
    rewrite(call.rel(0))
        .ifPresent(
            better -> {
              PlanContext.of(better).firedRules().add(toString());
              call.transformTo(better);
            });
  }

  /** All the configuration that a rule has. Calcite names it after its class. */
  public record Pattern(RelRule.OperandTransform operandSupplier) implements RelRule.Config {
    @Override
    public @Nullable String description() {
      return null;
    }

    @Override
    public RelOptRule toRule() {
      throw fixed();
    }

    @Override
    public RelRule.Config withRelBuilderFactory(RelBuilderFactory factory) {
      throw fixed();
    }

    @Override
    public RelRule.Config withDescription(@Nullable String other) {
      throw fixed();
    }

    @Override
    public RelRule.Config withOperandSupplier(RelRule.OperandTransform transform) {
      throw fixed();
    }

    private static UnsupportedOperationException fixed() {
      return new UnsupportedOperationException("A rule of Dormer's has no variants");
    }
  }
}
