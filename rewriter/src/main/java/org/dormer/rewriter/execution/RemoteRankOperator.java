package org.dormer.rewriter.execution;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.join.Join;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Filter;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.operator.Sort;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.expression.BackendSortKey;
import org.dormer.rewriter.plan.RemoteRankNode;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;
import org.jspecify.annotations.Nullable;

/**
 * Adds a {@link BackendSortKey} key: it stores its input, and has the backend order the distinct
 * values.
 */
final class RemoteRankOperator {
  private static final List<Integer> FIRST = List.of(0);

  private final RemoteRankNode node;
  private final BackendSortKey key;
  private final Execution execution;
  private final Workspace workspace;

  RemoteRankOperator(RemoteRankNode node, Execution execution) {
    this.node = node;
    this.key = node.key();
    this.execution = execution;
    this.workspace = execution.workspace();
  }

  /** The rows in their own order, which a join that spills would not keep. */
  Rows open() {
    RowStore rows = RowStore.drain(execution.open(node.input()), workspace);
    int width = node.input().width();
    Rows joined =
        new Join(
            numbered(rows.scan()),
            ranks(rows),
            List.of(node.values()),
            FIRST,
            2,
            true,
            null,
            workspace);
    List<Scalar> kept = IntStream.rangeClosed(0, width).mapToObj(Scalar::column).toList();
    Rows slim =
        new Project(
            joined, Stream.concat(kept.stream(), Stream.of(Scalar.column(width + 2))).toList());
    return Deferred.closing(
        new Project(
            new Sort(slim, List.of(SortKey.ascending(width)), workspace),
            IntStream.rangeClosed(0, width)
                .mapToObj(i -> Scalar.column(i < width ? i : width + 1))
                .toList()),
        rows::close);
  }

  /** Each spelling of a value, with its rank. */
  private Rows ranks(RowStore rows) {
    Scalar first = Scalar.column(0);
    Rows present =
        new Filter(
            new Project(rows.scan(), List.of(Scalar.column(node.values()))),
            Logic.not(Logic.isNull(first)));
    RowStore values = RowStore.drain(checked(new Distinct(present, FIRST, workspace)), workspace);
    Sql table =
        execution
            .placeholders()
            .table(node.writer(), values, 1, 1, "order the values of `" + key + "`");
    RowStore lastFirst = RowStore.drain(ordered(table, "DESC"), workspace);
    Rows places = withPlaces(ordered(table, "ASC"), lastFirst.cursor());
    Rows joined =
        new Join(numbered(values.scan()), places, List.of(1), FIRST, 2, false, null, workspace);
    return Deferred.closing(
        new Project(joined, List.of(first, Scalar.column(3))),
        () -> {
          values.close();
          lastFirst.close();
        });
  }

  private Rows checked(Rows distinct) {
    Scalar values = RowWise.of(Scalar.column(0), this::checkLength);
    return key.newCheck()
        .map(
            check ->
                new Project(
                    new Sort(distinct, List.of(SortKey.ascending(0)), workspace),
                    List.of(RowWise.of(values, check))))
        .orElseGet(() -> new Project(distinct, List.of(values)));
  }

  private void checkLength(Vector values, int row, Vector checked) {
    if (values.length(row) > key.maxBytes()) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "A value of `"
              + key
              + "` is longer than the "
              + key.maxBytes()
              + " bytes that this server is sure to compare. Raise max_sort_length.");
    }
    checked.add(values, row);
  }

  /** The indexes of the values in their order, and in the given one among equal values. */
  private Rows ordered(Sql table, String ties) {
    String index = Names.column(0);
    String order = "ORDER BY " + Names.column(1) + ", " + index + " " + ties;
    return execution
        .backend()
        .read(
            Sql.words(
                Sql.concat("SELECT ", index, " FROM ", table, " dormer"),
                order,
                execution.semantics().noLimit()),
            List.of(key.type()),
            Long.MAX_VALUE);
  }

  /**
   * Appends to each index the position at which its run of equal values starts. The other order has
   * each run reversed, so it has at that position the index with which the run ends.
   */
  private static Rows withPlaces(Rows firstFirst, RowStore.Cursor lastFirst) {
    long[] start = {0};
    return appending(
        firstFirst,
        (indexes, row, position) -> {
          long place = start[0];
          lastFirst.seek(place);
          if (lastFirst.column(0).integer(lastFirst.index()) == indexes.column(0).integer(row)) {
            start[0] = position + 1;
          }
          return place;
        });
  }

  private static Rows numbered(Rows rows) {
    return appending(rows, (batch, row, position) -> position);
  }

  private interface Numbering {
    long of(Batch batch, int row, long position);
  }

  private static Rows appending(Rows rows, Numbering numbering) {
    return new Rows() {
      private long position;

      @Override
      public @Nullable Batch next() {
        Batch batch = rows.next();
        if (batch == null) {
          return null;
        }
        long[] numbers = new long[batch.size()];
        Arrays.setAll(numbers, row -> numbering.of(batch, row, position++));
        return batch.with(Vector.ofIntegers(numbers));
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }
}
