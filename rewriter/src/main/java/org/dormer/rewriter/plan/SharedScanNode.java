package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.SharedRows;

/** Reads rows that are computed once for all their readers. */
public final class SharedScanNode extends LeafNode {
  /** Says that this reader needs only the rows in which a column meets a condition. */
  public record Need(Term column, Condition condition) {}

  private final SharedRows rows;
  private final List<Need> needs;

  SharedScanNode(RelOptCluster cluster, SharedRows rows, List<Term> columns, List<Need> needs) {
    super(cluster, columns);
    this.rows = rows;
    this.needs = needs;
  }

  public SharedRows rows() {
    return rows;
  }

  public List<Need> needs() {
    return needs;
  }

  /** The scan with one more need. Empty if it has that already. */
  public Optional<PlanNode> needing(int field, Condition condition) {
    Need need = new Need(columns().get(field), condition);
    return needs.contains(need)
        ? Optional.empty()
        : Optional.of(
            new SharedScanNode(
                getCluster(),
                rows,
                columns(),
                Stream.concat(needs.stream(), Stream.of(need)).toList()));
  }

  @Override
  public PlanNode only(ImmutableBitSet fields) {
    return new SharedScanNode(getCluster(), rows, Fields.pick(columns(), fields), needs);
  }

  @Override
  public String describe() {
    return "SharedScan rows: " + rows;
  }
}
