package org.dormer.rewriter.execution;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.PlaceholderBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.Plan;
import org.dormer.rewriter.plan.PlanNode;

/** The result of EXPLAIN: the plan, the backend's own under each pull, and the rules that fired. */
record Explanation(BoundStatement statement, Plan plan, Backend backend) {
  /** One column of text. Takes what to add to the line of each node, and any last lines. */
  Rows rows(Function<PlanNode, String> remark, List<String> ending) {
    List<String> lines = new ArrayList<>();
    if (statement instanceof BoundStatement.Write write) {
      Stream.ofNullable(write.creation())
          .forEach(creation -> lines.add("Write sql: " + creation.create()));
      lines.add("Write sql: " + write.statement());
    }
    lines.addAll(
        plan.explain(
            remark, node -> node instanceof BackendQueryNode pull ? notes(pull) : List.of()));
    if (!plan.rules().isEmpty()) {
      lines.add("Rules: " + String.join(", ", plan.rules()));
    }
    lines.addAll(ending);
    Vector column = new Vector(lines.size());
    lines.forEach(line -> column.addText(withoutBreaks(line)));
    return Rows.of(new Batch(List.of(column), lines.size()));
  }

  private List<String> notes(BackendQueryNode pull) {
    SortingRules sorting = pull.query().semantics().sorting().orElse(null);
    if (sorting == null) {
      return List.of();
    }
    Backend shaped = PlaceholderBackend.withShapes(backend);
    try {
      SortingRules.FirstRows first = pull.queries().first();
      Sql query = first == null ? pull.queries().all() : Sql.words(first.fast(), 1);
      Stream<String> steps =
          sorting.explain(query, shaped).stream().map(step -> "Backend: " + step);
      return Stream.concat(steps, advice(new SeekKeys(pull), shaped).stream()).toList();
    } catch (BackendException refused) {
      if (refused.isTransient()) {
        throw refused;
      }
      return List.of("Backend: shows no plan: " + refused.error().getMessage());
    }
  }

  private static Optional<String> advice(SeekKeys keys, Backend backend) {
    if (keys.indexed() == 0 || !keys.node().query().canBeRepeated()) {
      return Optional.empty();
    }
    String columns =
        keys.node().keys().stream()
            .limit(keys.indexed())
            .map(key -> key.column().toString())
            .collect(joining(", "));
    return Optional.of(
        keys.haveIndex(backend)
            ? "Seek: an index on (" + columns + ") finds the needed rows"
            : "Advice: an index on ("
                + columns
                + ")"
                + (keys.needCoveringIndex() ? ", then the columns of WHERE," : "")
                + " would find the needed rows");
  }

  /** The user's text may have line breaks. */
  private static String withoutBreaks(String line) {
    return line.lines()
        .map(String::stripTrailing)
        .reduce((first, next) -> first + " " + next.strip())
        .orElse("");
  }
}
