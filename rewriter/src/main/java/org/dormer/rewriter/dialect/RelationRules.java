package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Span;

/** How a backend joins, unites and filters the results of queries. */
public interface RelationRules {
  /**
   * The two sides of an {@code =}, as keys that match where it holds.
   *
   * @param leftListed whether {@code left IN (values of right)} finds the same rows
   * @param rightListed the same for the right side
   */
  record Equality(Term left, Term right, boolean leftListed, boolean rightListed) {
    public Equality swapped() {
      return new Equality(
          /* left= */ right,
          /* right= */ left,
          /* leftListed= */ rightListed,
          /* rightListed= */ leftListed);
    }
  }

  /**
   * One column of a set operation.
   *
   * @param branches what each branch gives, in the common type
   * @param model the index of the branch whose collation the column has
   */
  record United(DataType type, List<Output> branches, int model) {}

  /** Empty if only the backend can compare the two. */
  Optional<Equality> equality(Expr left, Expr right, Scope scope);

  /** The values of one side of an equality, in a form whose duplicates match the same rows. */
  default Term listed(Expr values, Expr column, Scope scope) {
    return scope.term(values);
  }

  /** Throws {@link NotLocal} if only the backend can convert the branches. */
  United unite(List<Output> branches);

  /**
   * Whether a condition on one column gives the same answer for all values that sort alike. Only
   * such a condition keeps or drops whole partitions.
   */
  boolean respectsEquality(Expr condition, Term column, Scope scope);

  /** Whether any condition means the same on each of these columns, and on their union. */
  boolean areAlike(List<Output> columns);

  /** How often the recursive part of a WITH query in this statement may run. */
  default long maxRounds(Span statement) {
    return 1000;
  }

  /** Whether the recursive parts take turns on each row, and not on all the rows of a round. */
  default boolean recursesRowByRow() {
    return false;
  }

  /** The type that a column of a recursive query takes from its first part. */
  DataType recursiveType(DataType first);

  /** That column as the readers of the query see it. */
  default Term recursiveResult(Term column, DataType first) {
    return column;
  }

  /** A result of the recursive part, converted to the type of its column. */
  Term assign(Output value, DataType column);
}
