package org.dormer.rewriter.plan;

import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/** A rule that may replace a step of one class which stands directly on a step of another. */
final class PairRule<U extends Step, L extends Step> extends RelRule<PairRule.Shape> {
  private final BiFunction<U, L, Optional<Step>> rewrite;

  PairRule(String name, Class<U> upper, Class<L> lower, BiFunction<U, L, Optional<Step>> rewrite) {
    super(
        new Shape(
            name, root -> root.operand(upper).oneInput(input -> input.operand(lower).anyInputs())));
    this.rewrite = rewrite;
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    rewrite.apply(call.rel(0), call.rel(1)).ifPresent(call::transformTo);
  }

  /** All the configuration that such a rule has. */
  record Shape(String description, OperandTransform operandSupplier) implements RelRule.Config {
    @Override
    public RelBuilderFactory relBuilderFactory() {
      return RelFactories.LOGICAL_BUILDER;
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
    public RelRule.Config withOperandSupplier(OperandTransform transform) {
      throw fixed();
    }

    private UnsupportedOperationException fixed() {
      return new UnsupportedOperationException("The rule " + description + " has no variants");
    }
  }
}
