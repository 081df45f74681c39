package org.dormer.rewriter.plan;

import com.google.common.base.Suppliers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RemoteProjection;

/**
 * Adds fields that the backend computes from values that Dormer uploads. Each operand is a field.
 */
public final class RemoteProjectNode extends UnaryNode {
  private final Supplier<RemoteProjection> projection = Suppliers.memoize(this::write);

  RemoteProjectNode(RelNode input, List<RexCall> calls) {
    super(input, calls);
  }

  public RemoteProjection projection() {
    return projection.get();
  }

  private RemoteProjection write() {
    PlanContext context = PlanContext.of(this);
    List<BackendCall> terms = calls().stream().map(call -> (BackendCall) Rex.term(call)).toList();
    return new RemoteProjection(terms, context.semantics(), context.scope());
  }

  /** The field for each input of the {@link #projection}. */
  public List<Integer> uploadedFields() {
    Map<Term, Integer> fields = new LinkedHashMap<>();
    for (RexCall call : calls()) {
      List<Term> inputs = Rex.term(call).inputs();
      for (int i = 0; i < inputs.size(); i++) {
        fields.put(inputs.get(i), Rex.asField(call.getOperands().get(i)).orElseThrow());
      }
    }
    return List.copyOf(fields.values());
  }

  @Override
  public PlanNode keeping(List<RexCall> some) {
    return some.isEmpty() ? input() : new RemoteProjectNode(input, some);
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new RemoteProjectNode(inputs.get(0), Rex.remapCalls(calls(), fields));
  }

  @Override
  public List<Sql> texts() {
    return projection().terms().stream().map(projection()::expression).toList();
  }

  @Override
  public String describe() {
    return "RemoteProject sql: "
        + Fields.list(texts())
        + (projection().inputs().isEmpty() ? "" : "; with: " + Fields.list(projection().inputs()));
  }
}
