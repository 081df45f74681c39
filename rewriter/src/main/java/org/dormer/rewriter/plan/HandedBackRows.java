package org.dormer.rewriter.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.dialect.TableWriter.Table;
import org.dormer.rewriter.relation.HandBackQuery;
import org.dormer.rewriter.term.Remote;
import org.jspecify.annotations.Nullable;

/** Appends the results of a {@link HandBackQuery}, whose inputs are the leading columns. */
final class HandedBackRows implements Rows {
  private final Rows input;
  private final HandBackQuery query;
  private final Run run;

  HandedBackRows(Rows input, HandBackQuery query, Run run) {
    this.input = input;
    this.query = query;
    this.run = run;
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
      run.workspace().checkpoint();
      Table table = query.query(arguments, first);
      try (Rows rows = run.backend().read(table.sql(), query.types(), table.rows())) {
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
    List<Vector> inputs = batch.columns().subList(0, query.inputs().size());
    if (!query.terms().stream().allMatch(Remote::isRepeatable)) {
      Arrays.setAll(sentAs, row -> row);
      return new Batch(inputs, batch.size());
    }
    List<Vector> distinct = inputs.stream().map(column -> new Vector(batch.size())).toList();
    Map<List<Object>, Integer> seen = new HashMap<>();
    for (int row = 0; row < batch.size(); row++) {
      int next = seen.size();
      sentAs[row] = seen.computeIfAbsent(identity(inputs, row), unseen -> next);
      if (sentAs[row] == next) {
        for (int i = 0; i < inputs.size(); i++) {
          distinct.get(i).add(inputs.get(i), row);
        }
      }
    }
    return new Batch(distinct, seen.size());
  }

  /** Equal for rows that no function can tell apart: unlike in a sort, 1 is not 1.0. */
  private static List<Object> identity(List<Vector> columns, int row) {
    List<Object> values = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      values.add(
          switch (column.kind(row)) {
            case NULL -> Kind.NULL;
            case INTEGER -> Long.valueOf(column.integer(row));
            case WIDE -> column.wide(row);
            case REAL -> Double.valueOf(column.real(row));
            case TEXT ->
                new String(column.heap(), column.offset(row), column.length(row), ISO_8859_1);
            case BLOB -> ByteBuffer.wrap(column.heap(), column.offset(row), column.length(row));
          });
    }
    return values;
  }

  @Override
  public void close() {
    input.close();
  }
}
