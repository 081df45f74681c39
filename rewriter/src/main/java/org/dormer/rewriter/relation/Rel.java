package org.dormer.rewriter.relation;

import java.util.ArrayList;
import java.util.List;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.term.Order;
import org.dormer.rewriter.term.Term;
import org.dormer.rewriter.term.Windowed;
import org.jspecify.annotations.Nullable;

/** A set of rows. Its columns are whichever terms can be computed from what it reads. */
public sealed interface Rel {
  /** The rows of a query block that the backend runs. */
  record Read(Block block) implements Rel {}

  /** The rows of a whole query that the backend runs, with these columns. */
  record Text(Sql query, List<Term> columns) implements Rel {}

  /** The rows of some of the subqueries behind a boundary, one after another. */
  record Scan(Boundary boundary, List<Integer> branches) implements Rel {}

  record Filter(Rel input, Term condition) implements Rel {}

  /**
   * The rows of the input, over which these functions are computed.
   *
   * @param calls in the order in which their windows sort the rows
   * @param written whether they are the user's, whose windows sort the rows even if nothing reads a
   *     result
   * @param tops the limits on ranks that the queries above have asked for so far
   */
  record Windows(Rel input, List<Windowed> calls, boolean written, List<Top> tops) implements Rel {
    public Windows(Rel input, List<Windowed> calls, boolean written) {
      this(input, calls, written, new ArrayList<>());
    }
  }

  /** Only rows whose rank is at most a constant are wanted. */
  record Top(Windowed rank, Term bound) {}

  /** The input, with a number that rises from row to row. It is good only for sorting them. */
  record Numbered(Rel input, Windowed position) implements Rel {}

  record Distinct(Rel input, List<Term> keys) implements Rel {}

  record Sort(Rel input, List<Order> order) implements Rel {}

  /** Rows whose order cannot be seen, so that no sort is needed to keep it. */
  record Unordered(Rel input) implements Rel {}

  record Limit(Rel input, Expr count, @Nullable Expr offset) implements Rel {}

  /** The input, or one row of NULLs if it is empty. The marker is NULL in that row alone. */
  record Padded(Rel input, Term marker) implements Rel {}

  /** An inner join, or a left one if {@code outer}. */
  record Join(
      Rel left,
      Rel right,
      boolean outer,
      List<Term> leftKeys,
      List<Term> rightKeys,
      @Nullable Term residual,
      @Nullable Lookup lookup)
      implements Rel {}

  /** One side of a join is read first, and the values of a term of it narrow the other's pull. */
  record Lookup(boolean leftFirst, Term values, Given given) {}

  /**
   * For each distinct row of {@code outer}, which is {@code current} meanwhile, the rows of {@code
   * inner}.
   */
  record Apply(Rel outer, Given current, Rel inner) implements Rel {}

  /**
   * The rows of {@code first}, then those that {@code next} makes from the latest ones, until it
   * makes none.
   *
   * @param keys those of UNION DISTINCT; empty for UNION ALL
   */
  record Recursion(Span where, Rel first, Rel next, Given latest, List<Term> keys) implements Rel {}

  /** Rows that another step provides while it runs. */
  final class Given implements Rel {
    private final List<Term> columns;

    public Given(List<? extends Term> columns) {
      this.columns = List.copyOf(columns);
    }

    public List<Term> columns() {
      return columns;
    }
  }

  /** Whether a column comes from one of the tables of a FROM clause. */
  static boolean owns(Rel tables, Term column) {
    if (tables instanceof Join join) {
      return owns(join.left, column) || owns(join.right, column);
    }
    return tables instanceof Filter filter
        ? owns(filter.input, column)
        : ((Scan) tables).boundary.owns(column);
  }
}
