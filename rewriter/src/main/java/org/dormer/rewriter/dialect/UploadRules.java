package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** How rows that Dormer holds become a table that the backend can read. */
public interface UploadRules {
  /**
   * One input of an uploaded expression.
   *
   * @param reference turns the name of its column into an operand that acts as the original would
   */
  record Operand(Term term, UnaryOperator<Sql> reference) {
    public static Operand plain(Term term) {
      return new Operand(term, name -> name);
    }
  }

  /** Tells where it matters that a backend gives each column of a derived table an affinity. */
  interface Affinities {
    /** Whether a column is to have none. */
    boolean isComputed(Term column, Scope scope);

    /** Whether a computed number becomes text when it is compared with this expression. */
    boolean isText(Expr expr, Scope scope);
  }

  /** Empty unless the backend does that, and the modern release does not. */
  default Optional<Affinities> addedAffinities() {
    return Optional.empty();
  }

  /**
   * The input that stands for a stored part of an expression.
   *
   * @param path the expressions from the outermost down to the stored one
   */
  Operand operand(List<Expr> path, Scope scope);

  /** Whether a stored part would not act as it does in its table, in any form that is uploaded. */
  default boolean needsTable(List<Expr> path, Scope scope) {
    return false;
  }

  /** Whether the first expression of a path is sure to be NULL if the last one is. */
  default boolean keepsNull(List<Expr> path) {
    return false;
  }

  /** Whether Dormer must compute the last expression of a path, and upload only its result. */
  default boolean isComputedFirst(List<Expr> path, Scope scope) {
    return false;
  }

  /**
   * The same as {@link #operand} within a pull, where the operands are the backend's own columns.
   */
  default Operand pulledOperand(List<Expr> path, Scope scope) {
    return Operand.plain(scope.term(path.get(path.size() - 1)));
  }

  /**
   * What a {@link #writer} must be given in place of a term, for the backend to get its very values
   * back. It is the same term each time.
   */
  default Term sent(Term column, Scope scope) {
    return column;
  }

  /**
   * A column of a subquery after IN, ANY or ALL, in a type that compares alike but needs no table.
   */
  default Term compared(Term column) {
    return column;
  }

  /** An expression that is uploaded, in a form for which the backend reports the right type. */
  default BackendCall corrected(BackendCall described, Expr expr, Scope scope) {
    return described;
  }

  /** The term for an expression that is uploaded, and that must be evaluated once a row. */
  default Term evaluatedOnce(BackendCall term, Scope scope) {
    return term;
  }

  /**
   * A temporary table that is made with the rows of a query, on a backend that has value probes.
   */
  default Optional<TableWriter.Temporary> copy(String name, Sql query) {
    return Optional.empty();
  }

  /** A column of such a table as the result of a subquery in an expression. */
  String result(String name, Term column, Scope scope);

  TableWriter writer(List<? extends Term> columns, Scope scope);

  /**
   * What stands for a column of an outer query within a subquery.
   *
   * @param value a scalar subquery that gives the column's value
   * @param origin the column as the outer query has it
   * @param parent the expression that reads the column, if any
   */
  Sql outerValue(Sql value, Output origin, Expr column, @Nullable Expr parent);

  /** A condition that holds if nothing could tell two values of this type apart. */
  Sql identical(Sql one, Sql other, DataType type);
}
