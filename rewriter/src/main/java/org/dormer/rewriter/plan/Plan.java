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
 * @param rules the names of those that have fired
 */
public record Plan(
    @Nullable PlanNode result,
    Map<Stored, Subplan> subplans,
    boolean readsMoreThanOnce,
    List<String> rules) {
  /** The tree for rows that are stored, with the term in each of its fields. */
  public record Subplan(PlanNode root, List<Term> columns) {}

  public Subplan subplan(Stored rows) {
    return requireNonNull(subplans.get(rows));
  }

  /** Whether it computes any WITH query once for several readers. */
  public boolean sharesRows() {
    return subplans.keySet().stream().anyMatch(SharedRows.class::isInstance);
  }

  /**
   * A line for each node, the last one first, and then those of the stored rows.
   *
   * @param remark ends a node's line
   * @param notes the lines under it
   */
  public List<String> explain(
      Function<PlanNode, String> remark, Function<PlanNode, List<String>> notes) {
    List<String> lines = new ArrayList<>();
    if (result != null) {
      explain(result, "", remark, notes, lines);
    }
    subplans.forEach(
        (rows, subplan) -> {
          lines.add("Store " + rows);
          explain(subplan.root(), "  ", remark, notes, lines);
        });
    return lines;
  }

  private static void explain(
      PlanNode node,
      String indent,
      Function<PlanNode, String> remark,
      Function<PlanNode, List<String>> notes,
      List<String> lines) {
    String line = node.describe();
    if (!line.isEmpty()) {
      lines.add(indent + line + remark.apply(node));
      notes.apply(node).forEach(note -> lines.add(indent + "  " + note));
    }
    for (RelNode input : node.getInputs()) {
      explain(PlanNode.of(input), line.isEmpty() ? indent : indent + "  ", remark, notes, lines);
    }
  }
}
