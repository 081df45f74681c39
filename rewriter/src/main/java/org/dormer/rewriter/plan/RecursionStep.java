package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Concat;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Limit;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.relation.Rel;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.term.Term;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of its first input, then those that its second makes from each round's new rows.
 */
final class RecursionStep extends Step {
  /** MySQL 8's default for {@code cte_max_recursion_depth}. */
  private static final int MAX_ROUNDS = 1000;

  private final Rel.Recursion recursion;

  RecursionStep(List<? extends RelNode> inputs, Rel.Recursion recursion) {
    super(inputs.get(0).getCluster(), inputs, columns(recursion));
    this.recursion = recursion;
  }

  static List<Term> columns(Rel.Recursion recursion) {
    return Layout.union(recursion.latest().columns(), recursion.keys());
  }

  @Override
  Step over(List<RelNode> others) {
    return new RecursionStep(others, recursion);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    Rounds rounds = new Rounds(run);
    return new Layout(terms(), run).project(Deferred.each(rounds::next, rounds::close), wanted);
  }

  @Override
  String details() {
    return "of: "
        + recursion.where().first().text()
        + (recursion.keys().isEmpty() ? "" : "; distinct");
  }

  /**
   * A round is computed only when its rows are asked for, so that a LIMIT can end the recursion.
   */
  private final class Rounds {
    private final Run run;
    private final RowStore earlier;
    private @Nullable RowStore latest;
    private int count;

    Rounds(Run run) {
      this.run = run;
      this.earlier = new RowStore(run.workspace(), run.workspace().reserve());
    }

    Optional<Rows> next() {
      RowStore previous = latest;
      if (previous != null && previous.size() == 0) {
        return Optional.empty();
      } else if (previous != null && ++count > MAX_ROUNDS) {
        throw recursion
            .where()
            .error(
                Problem.RECURSION_TOO_DEEP,
                "Recursive query aborted after " + count + " iterations",
                "Give it a condition or a LIMIT that ends it.");
      }
      latest =
          RowStore.drain(
              unseen(previous == null ? source(0).open(terms(), run) : from(previous)),
              run.workspace());
      if (previous != null) {
        previous.close();
      }
      Rows kept = recursion.keys().isEmpty() ? Rows.of() : latest.scan();
      for (Batch batch = kept.next(); batch != null; batch = kept.next()) {
        earlier.append(batch);
      }
      return Optional.of(latest.scan());
    }

    /** The recursive part reads each row on its own, so it can take them a batch at a time. */
    private Rows from(RowStore previous) {
      Rows batches =
          new Layout(terms(), run).project(previous.scan(), recursion.latest().columns());
      return Deferred.each(
          () ->
              Optional.ofNullable(batches.next())
                  .map(
                      batch -> {
                        run.give(recursion.latest(), batch);
                        return source(1).open(terms(), run);
                      }),
          batches::close);
    }

    /** DISTINCT keeps first rows, so after all the earlier ones come just those that are new. */
    private Rows unseen(Rows rows) {
      if (recursion.keys().isEmpty()) {
        return rows;
      }
      List<Integer> keys = new Layout(terms(), run).indexes(recursion.keys());
      return new Limit(
          new Distinct(new Concat(List.of(earlier.scan(), rows)), keys, run.workspace()),
          earlier.size(),
          Long.MAX_VALUE);
    }

    void close() {
      earlier.close();
      if (latest != null) {
        latest.close();
      }
    }
  }
}
