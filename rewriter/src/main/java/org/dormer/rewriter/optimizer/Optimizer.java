package org.dormer.rewriter.optimizer;

import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.plan.Lowering;
import org.dormer.rewriter.plan.PlanContext;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.Rex;

/** Turns bound rows into a tree that is ready to run: it lowers, rewrites and prunes. */
final class Optimizer {
  private final HepPlanner planner;
  private final Lowering lowering;

  Optimizer(PlanContext context, RuleSet enabled) {
    HepProgramBuilder program = new HepProgramBuilder();
    Stream.of(Phase.values())
        .flatMap(phase -> phase.rules().stream())
        .filter(rule -> enabled.has(rule.toString()))
        .forEach(program::addRuleInstance);
    planner =
        new HepPlanner(
            program.build(), Contexts.of(context), /* noDag= */ true, null, RelOptCostImpl.FACTORY);
    lowering = new Lowering(RelOptCluster.create(planner, Rex.BUILDER), context.semantics());
  }

  PlanNode plan(Function<Lowering, PlanNode> rows) {
    PlanNode best = rows.apply(lowering);
    if (!best.getInputs().isEmpty()) {
      planner.setRoot(best);
      best = (PlanNode) planner.findBestExp();
      planner.clear();
    }
    return ColumnPruner.prune(best, ImmutableBitSet.range(best.width()));
  }
}
