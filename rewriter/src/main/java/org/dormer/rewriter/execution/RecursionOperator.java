package org.dormer.rewriter.execution;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.hash.KeySet;
import org.dormer.evaluator.operator.Concat;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Limit;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.plan.RecursionNode;
import org.dormer.rewriter.syntax.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of its first input, then those that its second makes from each round's new rows. A
 * round is computed only when its rows are asked for, so that a LIMIT can end the recursion.
 */
final class RecursionOperator {
  private final RecursionNode node;
  private final Execution execution;
  private final RowStore earlier;
  private final List<Integer> keys;
  private @Nullable RowStore latest;

  /** The keys of the earlier rows, for as long as they fit in memory. */
  private @Nullable KeySet seen;

  private long count;

  RecursionOperator(RecursionNode node, Execution execution) {
    this.node = node;
    this.execution = execution;
    this.earlier = new RowStore(execution.workspace(), execution.workspace().reserve());
    this.keys = node.keys();
    this.seen = new KeySet(keys, execution.workspace().reserve());
  }

  Optional<Rows> next() {
    RowStore previous = latest;
    if (previous != null && previous.size() == 0) {
      return Optional.empty();
    } else if (previous != null && ++count > node.maxRounds()) {
      throw node.where()
          .error(
              Problem.RECURSION_TOO_DEEP,
              "Recursive query aborted after " + count + " iterations",
              "Give it a condition or a LIMIT that ends it, or on MySQL raise"
                  + " cte_max_recursion_depth.");
    }
    Rows made = previous == null ? execution.open(node.input(0)) : from(previous);
    latest = keys.isEmpty() ? RowStore.drain(made, execution.workspace()) : unseen(made);
    if (previous != null) {
      previous.close();
    }
    return Optional.of(latest.scan());
  }

  /** The recursive part reads each row on its own, so it can take them a batch at a time. */
  private Rows from(RowStore previous) {
    boolean rowByRow = execution.semantics().relations().recursesRowByRow();
    Rows batches = Operators.leading(previous.scan(), node.latest().columns().size());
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
    execution.provide(node.latest(), batch);
    return execution.open(node.input(1));
  }

  /** The rows whose keys are new. They count among the earlier ones from now on. */
  private RowStore unseen(Rows made) {
    RowStore fresh = new RowStore(execution.workspace(), execution.workspace().reserve());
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
            new Limit(
                new Distinct(all, keys, execution.workspace()), earlier.size(), Long.MAX_VALUE);
        try (RowStore stored = RowStore.drain(rest, execution.workspace());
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
