package org.dormer.rewriter.plan;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.externalize.RelWriterImpl;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.util.Pair;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.jspecify.annotations.Nullable;

/** Prints a plan, one step a line, with the last step first. */
final class Explanation extends RelWriterImpl {
  private Explanation(StringWriter text) {
    super(new PrintWriter(text), SqlExplainLevel.EXPPLAN_ATTRIBUTES, false);
  }

  static Rows of(RelNode plan) {
    StringWriter text = new StringWriter();
    plan.explain(new Explanation(text));
    Vector lines = new Vector(0);
    text.toString().lines().forEach(lines::addText);
    Deque<Batch> unread = new ArrayDeque<>(List.of(new Batch(List.of(lines), lines.size())));
    return new Rows() {
      @Override
      public @Nullable Batch next() {
        return unread.poll();
      }

      @Override
      public void close() {}
    };
  }

  static String list(List<?> items) {
    return items.stream().map(Object::toString).collect(joining(", "));
  }

  @Override
  protected void explain_(RelNode step, List<Pair<String, @Nullable Object>> items) {
    StringJoiner details = new StringJoiner("; ", step.getRelTypeName() + " ", "");
    for (Pair<String, @Nullable Object> item : items) {
      if (!(item.right instanceof RelNode)) {
        details.add(item.left + ": " + String.valueOf(item.right).replaceAll("\\s*\\R\\s*", " "));
      }
    }
    pw.println(spacer + details.toString());
    spacer.add(2);
    step.getInputs().forEach(input -> input.explain(this));
    spacer.subtract(2);
  }
}
