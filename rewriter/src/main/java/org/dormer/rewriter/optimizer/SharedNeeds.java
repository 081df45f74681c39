package org.dormer.rewriter.optimizer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.plan.SharedScanNode;

/** What all the readers of shared rows need between them. Those are still computed only once. */
final class SharedNeeds {
  private SharedNeeds() {}

  static List<Term> columns(List<SharedScanNode> readers) {
    return readers.stream().flatMap(reader -> reader.columns().stream()).distinct().toList();
  }

  /** Conditions that every row meets which any reader needs. */
  static List<Condition> conditions(List<SharedScanNode> readers) {
    List<Condition> conditions = new ArrayList<>();
    for (Term column :
        readers.get(0).needs().stream().map(SharedScanNode.Need::column).distinct().toList()) {
      List<Condition.BackendTest> tests =
          ofEachReader(readers, column, condition -> Optional.ofNullable(condition.backendTest()));
      List<List<Term>> bounds =
          ofEachReader(
              readers,
              column,
              condition -> Optional.of(condition.upperBounds()).filter(all -> !all.isEmpty()));
      conditions.add(
          new Condition(
              column + " is needed",
              null,
              List.of(column),
              tests.isEmpty() ? null : anyOf(tests),
              bounds.stream().flatMap(List::stream).toList()));
    }
    return conditions;
  }

  /** Something that one of each reader's needs says of a column. Empty if a reader has none. */
  private static <T> List<T> ofEachReader(
      List<SharedScanNode> readers, Term column, Function<Condition, Optional<T>> property) {
    List<T> found =
        readers.stream()
            .flatMap(
                reader ->
                    reader.needs().stream()
                        .filter(need -> need.column() == column)
                        .flatMap(need -> property.apply(need.condition()).stream())
                        .limit(1))
            .toList();
    return found.size() == readers.size() ? found : List.of();
  }

  private static Condition.BackendTest anyOf(List<Condition.BackendTest> tests) {
    return new Condition.BackendTest(
        columns ->
            Sql.join(
                " OR ",
                tests.stream()
                    .map(test -> Sql.concat("(", test.sql().apply(columns), ")"))
                    .distinct()
                    .toList()),
        Condition.Placement.ANYWHERE,
        () -> true);
  }
}
