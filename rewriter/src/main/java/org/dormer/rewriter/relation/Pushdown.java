package org.dormer.rewriter.relation;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Term;

/** Finds out how far below its own query a condition on one column may be applied. */
public final class Pushdown {
  private Pushdown() {}

  /**
   * The expression of a query block on which the backend can test a condition, with the same result
   * as testing it on {@code column} above {@code rows}. The condition must keep or drop equal
   * values alike, so that it crosses a window only by dropping whole partitions.
   */
  public static Optional<BackendColumn> target(RowSource rows, Term column) {
    if (rows instanceof RowSource.Read) {
      return column instanceof BackendColumn selected ? Optional.of(selected) : Optional.empty();
    } else if (rows instanceof RowSource.Scan scan) {
      return subquery(scan, column)
          .flatMap(subquery -> target(subquery.rows(), scan.boundary().source(column, 0)));
    } else if (rows instanceof RowSource.Windows windows) {
      boolean partitions =
          windows.calls().stream()
              .allMatch(call -> call.over().partitionColumns().contains(column));
      return partitions ? target(windows.input(), column) : Optional.empty();
    } else if (rows instanceof RowSource.Join join) {
      return target(join.left(), column)
          .or(() -> join.outer() ? Optional.empty() : target(join.right(), column));
    } else if (rows instanceof RowSource.Filter filter) {
      return target(filter.input(), column);
    } else if (rows instanceof RowSource.Numbered numbered) {
      return target(numbered.input(), column);
    } else if (rows instanceof RowSource.Unordered unordered) {
      return target(unordered.input(), column);
    } else if (rows instanceof RowSource.Distinct distinct) {
      return target(distinct.input(), column);
    }
    return rows instanceof RowSource.Sort sort ? target(sort.input(), column) : Optional.empty();
  }

  /** What tells the window that computes a column that only ranks up to a bound are wanted. */
  public static Optional<Runnable> limitRank(RowSource rows, Term column, Term bound) {
    if (rows instanceof RowSource.Scan scan) {
      return subquery(scan, column)
          .flatMap(
              subquery -> limitRank(subquery.rows(), scan.boundary().source(column, 0), bound));
    } else if (rows instanceof RowSource.Windows windows
        && column instanceof OverCall rank
        && windows.calls().contains(rank)) {
      return Optional.of(() -> windows.tops().add(new RowSource.Top(rank, bound)));
    } else if (rows instanceof RowSource.Filter filter) {
      return limitRank(filter.input(), column, bound);
    }
    return rows instanceof RowSource.Sort sort
        ? limitRank(sort.input(), column, bound)
        : Optional.empty();
  }

  private static Optional<Relation> subquery(RowSource.Scan scan, Term column) {
    List<Relation> branches = scan.boundary().branches();
    boolean alone =
        scan.boundary().owns(column) && branches.size() == 1 && !branches.get(0).isShared();
    return alone ? Optional.of(branches.get(0)) : Optional.empty();
  }
}
