package org.dormer.rewriter.relation;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.term.Selected;
import org.dormer.rewriter.term.Term;
import org.dormer.rewriter.term.Windowed;

/** Finds out how far below its own query a condition on one column may be applied. */
public final class Pushdown {
  private Pushdown() {}

  /**
   * The expression of a query block on which the backend can test a condition, with the same result
   * as testing it on {@code column} above {@code rows}. The condition must keep or drop equal
   * values alike, so that it crosses a window only by dropping whole partitions.
   */
  public static Optional<Selected> target(Rel rows, Term column) {
    if (rows instanceof Rel.Read) {
      return column instanceof Selected selected ? Optional.of(selected) : Optional.empty();
    } else if (rows instanceof Rel.Scan scan) {
      return subquery(scan, column)
          .flatMap(subquery -> target(subquery.rows(), scan.boundary().source(column, 0)));
    } else if (rows instanceof Rel.Windows windows) {
      boolean partitions =
          windows.calls().stream()
              .allMatch(call -> call.over().partitionColumns().contains(column));
      return partitions ? target(windows.input(), column) : Optional.empty();
    } else if (rows instanceof Rel.Join join) {
      return target(join.left(), column)
          .or(() -> join.outer() ? Optional.empty() : target(join.right(), column));
    } else if (rows instanceof Rel.Filter filter) {
      return target(filter.input(), column);
    } else if (rows instanceof Rel.Numbered numbered) {
      return target(numbered.input(), column);
    } else if (rows instanceof Rel.Unordered unordered) {
      return target(unordered.input(), column);
    } else if (rows instanceof Rel.Distinct distinct) {
      return target(distinct.input(), column);
    }
    return rows instanceof Rel.Sort sort ? target(sort.input(), column) : Optional.empty();
  }

  /** What tells the window that computes a column that only ranks up to a bound are wanted. */
  public static Optional<Runnable> limitRank(Rel rows, Term column, Term bound) {
    if (rows instanceof Rel.Scan scan) {
      return subquery(scan, column)
          .flatMap(
              subquery -> limitRank(subquery.rows(), scan.boundary().source(column, 0), bound));
    } else if (rows instanceof Rel.Windows windows
        && column instanceof Windowed rank
        && windows.calls().contains(rank)) {
      return Optional.of(() -> windows.tops().add(new Rel.Top(rank, bound)));
    } else if (rows instanceof Rel.Filter filter) {
      return limitRank(filter.input(), column, bound);
    }
    return rows instanceof Rel.Sort sort
        ? limitRank(sort.input(), column, bound)
        : Optional.empty();
  }

  private static Optional<Relation> subquery(Rel.Scan scan, Term column) {
    List<Relation> branches = scan.boundary().branches();
    boolean alone =
        scan.boundary().owns(column) && branches.size() == 1 && !branches.get(0).isShared();
    return alone ? Optional.of(branches.get(0)) : Optional.empty();
  }
}
