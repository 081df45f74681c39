package org.dormer.rewriter.execution;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.operator.Limit;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.BackendStatementNode;
import org.dormer.rewriter.plan.RowDemand;
import org.jspecify.annotations.Nullable;

/**
 * Reads a query block from the backend: all its rows, or the first ones, which an index may give at
 * once.
 */
final class PullOperator {
  /** For more rows than this, Dormer's sort is faster than a backend's. */
  private static final long MAX_FIRST_ROWS = 10_000;

  /** How far past the last wanted row its peers are looked for. */
  private static final long SPARE_ROWS = 100;

  private final BackendQueryNode node;
  private final BackendQueryNode.Queries queries;
  private final Execution execution;

  PullOperator(BackendQueryNode node, Execution execution) {
    this.node = node;
    this.queries = node.queries();
    this.execution = execution;
  }

  /** The user's own query is the last that an attempt sends. */
  static Rows read(BackendStatementNode node, Execution execution) {
    Sql query = execution.fill(node.query());
    return counted(
        execution.attempt().last().read(query, types(node.columns()), node.hints().rows),
        node.hints());
  }

  Rows read() {
    RowDemand demand = node.demand();
    Rows rows =
        demand == null
            ? readAll()
            : readFirst(demand, requireNonNull(queries.first()), node.hints().ties);
    return queries.selected().size() == node.width() ? rows : Operators.leading(rows, node.width());
  }

  private Rows readAll() {
    return counted(read(queries.all(), node.hints().rows), node.hints());
  }

  /**
   * Reads the rows of a demand, and no others.
   *
   * @param expectsTies whether to start with the query that keeps their order
   */
  private Rows readFirst(RowDemand demand, SortingRules.FirstRows first, boolean expectsTies) {
    long count = execution.expressions().count(demand.count());
    Sql query = expectsTies ? first.stable() : first.fast();
    if (count > MAX_FIRST_ROWS || query == null) {
      node.hints().ties = false;
      return readAll();
    } else if (count == 0 || (demand.peerKeys() == 0 && first.keepsTies())) {
      return read(Sql.words(first.fast(), count), count);
    }
    // One row more shows whether the last is tied.
    long asked = count + (demand.peerKeys() == 0 ? 1 : SPARE_ROWS);
    RowStore rows = RowStore.drain(read(Sql.words(query, asked), asked), execution.workspace());
    int[] sharedKeys = sharedKeys(rows, demand.order());
    int end = (int) count;
    while (end < sharedKeys.length
        && demand.peerKeys() > 0
        && sharedKeys[end] >= demand.peerKeys()) {
      end++;
    }
    if (end == asked) {
      rows.close();
      return readAll();
    }
    boolean ties =
        !first.keepsTies()
            && IntStream.of(sharedKeys)
                .limit(end + 1L)
                .skip(1)
                .anyMatch(keys -> keys == demand.order().size());
    node.hints().ties = ties;
    if (ties && !expectsTies) {
      rows.close();
      return readFirst(demand, first, true);
    }
    return Deferred.closing(new Limit(rows.scan(), 0, end), rows::close);
  }

  /** For each row, how many leading keys it has in common with the row before it. */
  private int[] sharedKeys(RowStore rows, List<RowDemand.Key> order) {
    int[] shared = new int[(int) rows.size()];
    try (RowStore keys =
        RowStore.drain(
            new Project(rows.scan(), order.stream().map(this::key).toList()),
            execution.workspace())) {
      RowStore.Cursor earlier = keys.cursor();
      RowStore.Cursor later = keys.cursor();
      for (int row = 1; row < shared.length; row++) {
        earlier.seek(row - 1);
        later.seek(row);
        while (shared[row] < order.size()
            && ValueOrder.compare(
                    earlier.column(shared[row]),
                    earlier.index(),
                    later.column(shared[row]),
                    later.index())
                == 0) {
          shared[row]++;
        }
      }
    }
    return shared;
  }

  private Scalar key(RowDemand.Key key) {
    Scalar field = Scalar.column(key.index());
    LocalCall collationKey = key.collationKey();
    return collationKey == null
        ? field
        : collationKey.kernel().bind(List.of(field), execution.backend());
  }

  private Rows read(Sql text, long likelyRows) {
    Sql query = ProbedQuery.query(text, queries.selected(), node.query(), likelyRows, execution);
    return execution.backend().read(query, types(queries.selected()), likelyRows);
  }

  private static List<DataType> types(List<Term> terms) {
    return terms.stream().map(Term::type).toList();
  }

  /** Tells the next execution how many rows there were, if they are read to their end. */
  private static Rows counted(Rows rows, BackendQueryNode.Hints hints) {
    return new Rows() {
      private long count;

      @Override
      public @Nullable Batch next() {
        Batch batch = rows.next();
        count += batch == null ? 0 : batch.size();
        hints.rows = batch == null ? count : Long.MAX_VALUE;
        return batch;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }
}
