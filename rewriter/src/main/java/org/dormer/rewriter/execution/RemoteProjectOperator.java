package org.dormer.rewriter.execution;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.plan.Fields;
import org.dormer.rewriter.plan.RemoteProjectNode;
import org.dormer.rewriter.relation.RemoteProjection;
import org.jspecify.annotations.Nullable;

/** Appends the results of a {@link RemoteProjection}. */
final class RemoteProjectOperator implements Rows {
  private final Rows input;
  private final RemoteProjection query;
  private final List<Integer> uploaded;
  private final Execution execution;

  RemoteProjectOperator(Rows input, RemoteProjectNode node, Execution execution) {
    this.input = input;
    this.query = node.projection();
    this.uploaded = node.uploadedFields();
    this.execution = execution;
  }

  @Override
  public @Nullable Batch next() {
    execution.workspace().checkpoint();
    Batch batch = input.next();
    if (batch == null) {
      return null;
    }
    List<Vector> columns = new ArrayList<>(batch.columns());
    columns.addAll(
        query.evaluate(
            new Batch(Fields.pick(batch.columns(), uploaded), batch.size()), execution.backend()));
    return new Batch(columns, batch.size());
  }

  @Override
  public void close() {
    input.close();
  }
}
