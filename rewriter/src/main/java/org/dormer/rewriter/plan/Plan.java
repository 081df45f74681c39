package org.dormer.rewriter.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.SharedRows;
import org.dormer.rewriter.relation.Stored;
import org.jspecify.annotations.Nullable;

/**
 * All the trees of one statement. They never change, and hold no rows.
 *
 * @param result null for a write, whose own text has placeholders for rows
 * @param subplans in the order in which EXPLAIN shows them
 * @param readsMoreThanOnce whether more than one query may read tables
 */
public record Plan(
    @Nullable PlanNode result, Map<Stored, Subplan> subplans, boolean readsMoreThanOnce) {
  /** The tree for rows that are stored, with the term in each of its fields. */
  public record Subplan(PlanNode root, List<Term> columns) {}

  public Subplan subplan(Stored rows) {
    return requireNonNull(subplans.get(rows));
  }

  /** Whether it computes any WITH query once for several readers. */
  public boolean sharesRows() {
    return subplans.keySet().stream().anyMatch(SharedRows.class::isInstance);
  }

  /** A line for each node, the last one first, and then those of the stored rows. */
  public List<String> explain(Function<PlanNode, String> remark) {
    List<String> lines = new ArrayList<>();
    if (result != null) {
      explain(result, "", remark, lines);
    }
    subplans.forEach(
        (rows, subplan) -> {
          lines.add("Store " + rows);
          explain(subplan.root(), "  ", remark, lines);
        });
    return lines;
  }

  private static void explain(
      PlanNode node, String indent, Function<PlanNode, String> remark, List<String> lines) {
    String line = node.describe();
    if (!line.isEmpty()) {
      lines.add(indent + line + remark.apply(node));
    }
    for (RelNode input : node.getInputs()) {
      explain(PlanNode.of(input), line.isEmpty() ? indent : indent + "  ", remark, lines);
    }
  }
}
