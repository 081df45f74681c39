package org.dormer.rewriter.plan;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.hash.KeySet;
import org.dormer.evaluator.operator.Concat;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Limit;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of its first input, then those that its second makes from each round's new rows.
 */
final class RecursionStep extends Step {

  private final RowSource.Recursion recursion;

  RecursionStep(List<? extends RelNode> inputs, RowSource.Recursion recursion) {
    super(inputs.get(0).getCluster(), inputs, columns(recursion));
    this.recursion = recursion;
  }

  static List<Term> columns(RowSource.Recursion recursion) {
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
    private final List<Integer> keys;

    /** The keys of the earlier rows, for as long as they fit in memory. */
    private @Nullable KeySet seen;

    private final long maxRounds;
    private long count;

    Rounds(Run run) {
      this.run = run;
      this.earlier = new RowStore(run.workspace(), run.workspace().reserve());
      this.keys = new Layout(terms(), run).indexes(recursion.keys());
      this.seen = new KeySet(keys, run.workspace().reserve());
      this.maxRounds = run.semantics().relations().maxRounds(recursion.where().tokens().all());
    }

    Optional<Rows> next() {
      RowStore previous = latest;
      if (previous != null && previous.size() == 0) {
        return Optional.empty();
      } else if (previous != null && ++count > maxRounds) {
        throw recursion
            .where()
            .error(
                Problem.RECURSION_TOO_DEEP,
                "Recursive query aborted after " + count + " iterations",
                "Give it a condition or a LIMIT that ends it, or on MySQL raise"
                    + " cte_max_recursion_depth.");
      }
      Rows made = previous == null ? source(0).open(terms(), run) : from(previous);
      latest = keys.isEmpty() ? RowStore.drain(made, run.workspace()) : unseen(made);
      if (previous != null) {
        previous.close();
      }
      return Optional.of(latest.scan());
    }

    /** The recursive part reads each row on its own, so it can take them a batch at a time. */
    private Rows from(RowStore previous) {
      boolean rowByRow = run.semantics().relations().recursesRowByRow();
      Rows batches =
          new Layout(terms(), run).project(previous.scan(), recursion.latest().columns());
      return Deferred.each(
          () ->
              Optional.ofNullable(batches.next())
                  .map(batch -> rowByRow ? eachOf(batch) : from(batch)),
          batches::close);
    }

    private Rows eachOf(Batch batch) {
      Iterator<Integer> rows = IntStream.range(0, batch.size()).iterator();
      return Deferred.each(
          () ->
              rows.hasNext()
                  ? Optional.of(rows.next()).map(row -> from(batch.slice(row, row + 1)))
                  : Optional.empty(),
          () -> {});
    }

    private Rows from(Batch batch) {
      run.give(recursion.latest(), batch);
      return source(1).open(terms(), run);
    }

    /** The rows whose keys are new. They count among the earlier ones from now on. */
    private RowStore unseen(Rows made) {
      RowStore fresh = new RowStore(run.workspace(), run.workspace().reserve());
      try (made) {
        Batch batch = made.next();
        for (; batch != null && seen != null && seen.tryMakeRoom(batch); batch = made.next()) {
          keep(seen.unseen(batch, true), fresh);
        }
        if (batch != null) {
          forgetKeys();
          Rows all = new Concat(List.of(earlier.scan(), Rows.of(batch), made));
          // DISTINCT keeps first rows, so after all the earlier ones come just those that are new.
          Rows rest =
              new Limit(new Distinct(all, keys, run.workspace()), earlier.size(), Long.MAX_VALUE);
          try (RowStore stored = RowStore.drain(rest, run.workspace());
              Rows rows = stored.scan()) {
            for (batch = rows.next(); batch != null; batch = rows.next()) {
              keep(batch, fresh);
            }
          }
        }
      }
      return fresh;
    }

    private void keep(Batch batch, RowStore fresh) {
      if (batch.size() > 0) {
        earlier.append(batch);
        fresh.append(batch);
      }
    }

    private void forgetKeys() {
      if (seen != null) {
        seen.clear();
        seen = null;
      }
    }

    void close() {
      forgetKeys();
      earlier.close();
      if (latest != null) {
        latest.close();
      }
    }
  }
}
