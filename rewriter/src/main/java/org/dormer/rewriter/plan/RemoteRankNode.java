package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.expression.BackendSortKey;

/**
 * Adds a {@link BackendSortKey}: it stores its input, and has the backend order the distinct
 * values.
 */
public final class RemoteRankNode extends UnaryNode {
  private final TableWriter writer;

  RemoteRankNode(RelNode input, RexCall key, TableWriter writer) {
    super(input, List.of(key));
    this.writer = writer;
  }

  public BackendSortKey key() {
    return (BackendSortKey) Rex.term(calls().get(0));
  }

  /** The field whose values are ordered. */
  public int values() {
    return reads().nth(0);
  }

  public TableWriter writer() {
    return writer;
  }

  @Override
  public PlanNode keeping(List<RexCall> some) {
    return some.isEmpty() ? input() : this;
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new RemoteRankNode(inputs.get(0), Rex.remapCalls(calls(), fields).get(0), writer);
  }

  @Override
  public String describe() {
    return "RemoteRank values: " + describeCalls();
  }
}
