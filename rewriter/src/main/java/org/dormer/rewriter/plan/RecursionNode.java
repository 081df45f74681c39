package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.CorrelatedRows;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Span;

/**
 * Gives the rows of its first input, then those that its second makes from each round's new rows.
 * Both have the node's own fields.
 */
public final class RecursionNode extends BiRel implements PlanNode {
  private final RowSource.Recursion recursion;
  private final long maxRounds;

  RecursionNode(RelNode first, RelNode next, RowSource.Recursion recursion, long maxRounds) {
    super(first.getCluster(), first.getTraitSet(), first, next);
    this.recursion = recursion;
    this.maxRounds = maxRounds;
  }

  /** Those that the next round reads come first. */
  static List<Term> columns(RowSource.Recursion recursion) {
    return Stream.concat(recursion.latest().columns().stream(), recursion.keys().stream())
        .distinct()
        .toList();
  }

  public CorrelatedRows latest() {
    return recursion.latest();
  }

  /** The fields by which UNION DISTINCT tells rows apart; none for UNION ALL. */
  public List<Integer> keys() {
    return recursion.keys().stream().map(columns(recursion)::indexOf).toList();
  }

  public Span where() {
    return recursion.where();
  }

  public long maxRounds() {
    return maxRounds;
  }

  @Override
  public ImmutableBitSet reads() {
    return ImmutableBitSet.range(2 * width());
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new RecursionNode(inputs.get(0), inputs.get(1), recursion, maxRounds);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return remap(inputs, field -> field);
  }

  @Override
  protected RelDataType deriveRowType() {
    return Fields.of(columns(recursion));
  }

  @Override
  public String describe() {
    return "Recursion of: "
        + where().first().text()
        + (recursion.keys().isEmpty() ? "" : "; distinct");
  }
}
