package org.dormer.rewriter.execution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.dialect.TableWriter.Table;
import org.dormer.rewriter.expression.BackendCall;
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
    Batch batch = input.next();
    if (batch == null) {
      return null;
    }
    int[] sentAs = new int[batch.size()];
    Batch arguments = arguments(batch, sentAs);
    Batch[] answers = new Batch[arguments.size()];
    int[] answerRows = new int[arguments.size()];
    for (int first = 0; first < arguments.size(); ) {
      execution.workspace().checkpoint();
      Table table = query.query(arguments, first, execution.backend());
      try (Rows rows = execution.backend().read(table.sql(), query.types(), table.rows())) {
        for (Batch answer = rows.next(); answer != null; answer = rows.next()) {
          for (int row = 0; row < answer.size(); row++) {
            int sent = first + (int) answer.column(0).integer(row);
            answers[sent] = answer;
            answerRows[sent] = row;
          }
        }
      }
      first += table.rows();
    }
    List<Vector> columns = new ArrayList<>(batch.columns());
    for (int term = 1; term <= query.terms().size(); term++) {
      Vector results = new Vector(batch.size());
      for (int sent : sentAs) {
        results.add(answers[sent].column(term), answerRows[sent]);
      }
      columns.add(results);
    }
    return new Batch(columns, batch.size());
  }

  /** The rows to send: each distinct one once, unless every row must be evaluated. */
  private Batch arguments(Batch batch, int[] sentAs) {
    Batch inputs = new Batch(Fields.pick(batch.columns(), uploaded), batch.size());
    if (!query.terms().stream().allMatch(BackendCall::isRepeatable)) {
      Arrays.setAll(sentAs, row -> row);
      return inputs;
    }
    List<Vector> distinct =
        inputs.columns().stream().map(column -> new Vector(batch.size())).toList();
    Map<List<Object>, Integer> seen = new HashMap<>();
    for (int row = 0; row < batch.size(); row++) {
      int next = seen.size();
      sentAs[row] = seen.computeIfAbsent(inputs.identity(row), unseen -> next);
      if (sentAs[row] == next) {
        for (int i = 0; i < distinct.size(); i++) {
          distinct.get(i).add(inputs.column(i), row);
        }
      }
    }
    return new Batch(distinct, seen.size());
  }

  @Override
  public void close() {
    input.close();
  }
}
