package org.dormer.rewriter.relation;

import java.util.Comparator;
import java.util.List;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Span;
import org.jspecify.annotations.Nullable;

/**
 * A set of rows, as the binder describes it. Its columns are whichever terms can be computed from
 * what it reads.
 */
public sealed interface RowSource
    permits RowSource.Read,
        RowSource.Text,
        RowSource.Subqueries,
        RowSource.Filter,
        RowSource.Windows,
        RowSource.Aggregate,
        RowSource.Numbered,
        RowSource.Distinct,
        RowSource.Sort,
        RowSource.Unordered,
        RowSource.Limit,
        RowSource.Padded,
        RowSource.Repeated,
        RowSource.Join,
        RowSource.Correlate,
        RowSource.Recursion,
        CorrelatedRows,
        SharedRows {
  /** The rows of a query block that the backend runs. */
  record Read(QueryBlock block) implements RowSource {}

  /** The rows of a whole query that the backend runs, with these columns. */
  record Text(Sql query, List<Term> columns) implements RowSource {}

  /** The rows of some of the subqueries behind a boundary, one after another. */
  record Subqueries(Boundary boundary, List<Integer> branches) implements RowSource {}

  /** The rows that meet all the conditions. Each is tested only where those before it hold. */
  record Filter(RowSource input, List<Condition> conditions) implements RowSource {}

  /**
   * The rows of the input, over which these functions are computed.
   *
   * @param calls in the order in which their windows sort the rows
   * @param written whether they are the user's, whose windows sort the rows even if nothing reads a
   *     result
   */
  record Windows(RowSource input, List<OverCall> calls, boolean written) implements RowSource {}

  /** The first row of each partition, with aggregates over all its rows. */
  record Aggregate(RowSource input, OverCall.Over groups, List<OverCall> calls)
      implements RowSource {}

  /** The input, with a number that rises from row to row. It is good only for sorting them. */
  record Numbered(RowSource input, OverCall position) implements RowSource {}

  record Distinct(RowSource input, List<Term> keys) implements RowSource {}

  record Sort(RowSource input, List<Order> order) implements RowSource {}

  /** Rows whose order cannot be seen, so that no sort is needed to keep it. */
  record Unordered(RowSource input) implements RowSource {}

  record Limit(RowSource input, Expr count, @Nullable Expr offset) implements RowSource {}

  /** The input, or one row of NULLs if it is empty. The marker is NULL in that row alone. */
  record Padded(RowSource input, Term marker) implements RowSource {}

  /**
   * Each row so many times, with the number of the copy, from 0. The rows of one copy keep their
   * order.
   */
  record Repeated(RowSource input, Term copy, int times) implements RowSource {}

  /** An inner join, or a left one if {@code outer}. */
  record Join(
      RowSource left,
      RowSource right,
      boolean outer,
      List<Term> leftKeys,
      List<Term> rightKeys,
      @Nullable Term residual,
      List<Match> matches)
      implements RowSource {}

  /**
   * Says that a row of one side of a join finds a match only if {@code column IN (values)}.
   *
   * @param values of the other side, in the form in which they go to the backend
   * @param partner the column of that side which the values are of, if they are of one
   */
  record Match(SubqueryColumn column, Term values, @Nullable SubqueryColumn partner) {}

  /**
   * For each distinct row of {@code outer}, which is {@code current} meanwhile, the rows of {@code
   * inner}.
   */
  record Correlate(RowSource outer, CorrelatedRows current, RowSource inner) implements RowSource {}

  /**
   * The rows of {@code first}, then those that {@code next} makes from the latest ones, until it
   * makes none.
   *
   * @param keys those of UNION DISTINCT; empty for UNION ALL
   */
  record Recursion(
      Span where, RowSource first, RowSource next, CorrelatedRows latest, List<Term> keys)
      implements RowSource {}

  /** The rows that meet some conditions. Those that need no upload are tested first. */
  default RowSource where(List<Condition> conditions) {
    return conditions.isEmpty()
        ? this
        : new Filter(
            this,
            conditions.stream().sorted(Comparator.comparing(each -> !each.isLocal())).toList());
  }

  /** Whether a column comes from one of the tables of a FROM clause. */
  static boolean owns(RowSource tables, Term column) {
    if (tables instanceof Join join) {
      return owns(join.left, column) || owns(join.right, column);
    }
    return tables instanceof Filter filter
        ? owns(filter.input, column)
        : ((Subqueries) tables).boundary.owns(column);
  }
}
