package org.dormer.rewriter.relation;

import java.util.ArrayList;
import java.util.List;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Span;
import org.jspecify.annotations.Nullable;

/** A set of rows. Its columns are whichever terms can be computed from what it reads. */
public sealed interface RowSource {
  /** The rows of a query block that the backend runs. */
  record Read(QueryBlock block) implements RowSource {}

  /** The rows of a whole query that the backend runs, with these columns. */
  record Text(Sql query, List<Term> columns) implements RowSource {}

  /** The rows of some of the subqueries behind a boundary, one after another. */
  record Scan(Boundary boundary, List<Integer> branches) implements RowSource {}

  record Filter(RowSource input, Term condition) implements RowSource {}

  /**
   * The rows of the input, over which these functions are computed.
   *
   * @param calls in the order in which their windows sort the rows
   * @param written whether they are the user's, whose windows sort the rows even if nothing reads a
   *     result
   * @param tops the limits on ranks that the queries above have asked for so far
   */
  record Windows(RowSource input, List<OverCall> calls, boolean written, List<Top> tops)
      implements RowSource {
    public Windows(RowSource input, List<OverCall> calls, boolean written) {
      this(input, calls, written, new ArrayList<>());
    }
  }

  /** Only rows whose rank is at most a constant are wanted. */
  record Top(OverCall rank, Term bound) {}

  /** The input, with a number that rises from row to row. It is good only for sorting them. */
  record Numbered(RowSource input, OverCall position) implements RowSource {}

  record Distinct(RowSource input, List<Term> keys) implements RowSource {}

  record Sort(RowSource input, List<Order> order) implements RowSource {}

  /** Rows whose order cannot be seen, so that no sort is needed to keep it. */
  record Unordered(RowSource input) implements RowSource {}

  record Limit(RowSource input, Expr count, @Nullable Expr offset) implements RowSource {}

  /** The input, or one row of NULLs if it is empty. The marker is NULL in that row alone. */
  record Padded(RowSource input, Term marker) implements RowSource {}

  /** An inner join, or a left one if {@code outer}. */
  record Join(
      RowSource left,
      RowSource right,
      boolean outer,
      List<Term> leftKeys,
      List<Term> rightKeys,
      @Nullable Term residual,
      @Nullable Lookup lookup)
      implements RowSource {}

  /** One side of a join is read first, and the values of a term of it narrow the other's pull. */
  record Lookup(boolean leftFirst, Term values, CorrelatedRows given) {}

  /**
   * For each distinct row of {@code outer}, which is {@code current} meanwhile, the rows of {@code
   * inner}.
   */
  record Apply(RowSource outer, CorrelatedRows current, RowSource inner) implements RowSource {}

  /**
   * The rows of {@code first}, then those that {@code next} makes from the latest ones, until it
   * makes none.
   *
   * @param keys those of UNION DISTINCT; empty for UNION ALL
   */
  record Recursion(
      Span where, RowSource first, RowSource next, CorrelatedRows latest, List<Term> keys)
      implements RowSource {}

  /** Rows that another step provides while it runs. */
  final class CorrelatedRows implements RowSource {
    private final List<Term> columns;

    public CorrelatedRows(List<? extends Term> columns) {
      this.columns = List.copyOf(columns);
    }

    public List<Term> columns() {
      return columns;
    }
  }

  /** Whether a column comes from one of the tables of a FROM clause. */
  static boolean owns(RowSource tables, Term column) {
    if (tables instanceof Join join) {
      return owns(join.left, column) || owns(join.right, column);
    }
    return tables instanceof Filter filter
        ? owns(filter.input, column)
        : ((Scan) tables).boundary.owns(column);
  }
}
