package org.dormer.rewriter.execution;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PlaceholderBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.ValueProbe;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.BackendStatementNode;
import org.dormer.rewriter.plan.PullHints;
import org.dormer.rewriter.plan.Selection;
import org.jspecify.annotations.Nullable;

/** Reads a query block from the backend: all its rows, or those of a selection where that pays. */
final class PullOperator {
  /** So few rows are read sooner than they are looked up. */
  private static final long FEW_ROWS = 1_000;

  /** How long it takes a cached plan to notice a new index, or other data. */
  private static final long JUDGMENT_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Pull pull;
  private final BackendQueryNode.Queries queries;
  private final PullHints hints;

  PullOperator(BackendQueryNode node, Execution execution) {
    this.pull = new Pull(node, execution);
    this.queries = node.queries();
    this.hints = node.hints();
  }

  /** The user's own query is the last that an attempt sends. */
  static Rows read(BackendStatementNode node, Execution execution) {
    Sql query = execution.fill(node.query());
    List<DataType> types = node.columns().stream().map(Term::type).toList();
    return counted(execution.attempt().last().read(query, types, node.hints().rows), node.hints());
  }

  Rows read() {
    Selection selection = pull.node().selection();
    if (selection == null) {
      return readAll();
    }
    Optional<Rows> selected =
        selection instanceof Selection.First first && first.omission() == null
            ? new FirstRowsSeek(pull, first).read()
            : seek(seekFor(selection));
    return Operators.leading(selected.orElseGet(this::readAll), pull.node().width());
  }

  private Seek seekFor(Selection selection) {
    if (selection instanceof Selection.First first) {
      return new FirstRowsSeek(pull, first);
    } else if (selection instanceof Selection.Range range) {
      return new RangeSeek(pull, range);
    } else if (selection instanceof Selection.Partitions partitions) {
      return new PartitionSeek(pull, partitions);
    }
    return new TopSeek(pull, (Selection.Top) selection);
  }

  private Rows readAll() {
    return counted(pull.read(queries.all(), hints.rows), hints);
  }

  /** Tries a seek if there are many rows, and an index. */
  private Optional<Rows> seek(Seek seek) {
    try {
      if (!ValueProbe.within(queries.all()).isEmpty()
          || pull.execution().attempt().prefersIndependentReads()
          || (hints.rows > FEW_ROWS && !isServed(seek))) {
        return Optional.empty();
      } else if (!hints.large) {
        RowStore rows =
            pull.store(
                Sql.words(queries.unlimited(), pull.sorting().limit(), FEW_ROWS + 1),
                0,
                Math.min(hints.rows, FEW_ROWS));
        hints.large = rows.size() > FEW_ROWS;
        hints.rows = hints.large ? Long.MAX_VALUE : rows.size();
        if (!hints.large) {
          return Optional.of(Pull.scan(rows));
        }
        rows.close();
      }
      return isServed(seek) ? seek.read() : Optional.empty();
    } catch (BackendException refused) {
      if (refused.isTransient()) {
        throw refused;
      }
      // MySQL cannot name a temporary or a locked table twice. Any other cause shows again.
      hints.seeks = false;
      return Optional.empty();
    }
  }

  private boolean isServed(Seek seek) {
    long now = System.nanoTime();
    if (hints.judged.isEmpty() || now - hints.judged.getAsLong() > JUDGMENT_NANOS) {
      hints.judged = OptionalLong.of(now);
      hints.seeks =
          pull.keys().haveIndex(PlaceholderBackend.withShapes(pull.execution().direct()))
              && seek.pays();
    }
    return hints.seeks;
  }

  /** Tells the next execution how many rows there were, if they are read to their end. */
  private static Rows counted(Rows rows, PullHints hints) {
    return new Rows() {
      private long count;

      @Override
      public @Nullable Batch next() {
        Batch batch = rows.next();
        count += batch == null ? 0 : batch.size();
        hints.rows = batch == null ? count : Long.MAX_VALUE;
        hints.large = hints.rows > FEW_ROWS;
        return batch;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }
}
