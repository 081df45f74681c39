package org.dormer.rewriter.function;

import java.util.Set;
import java.util.function.Function;
import org.dormer.evaluator.operator.TopRows;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.expression.FunctionProperties;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** All that Dormer knows of one window function. The catalogue fills it in as it loads. */
final class Definition {
  static final int MANY = Integer.MAX_VALUE;

  final Function<Call, Term> compiler;

  /** What a backend must have in order to run the function itself. */
  final Feature feature;

  Set<Expr.Modifier> modifiers = Set.of();
  int fewestArguments;
  int mostArguments;
  FunctionProperties.Reach reach = FunctionProperties.Reach.FRAME;
  @Nullable String fixedFrame;
  boolean seesOrder = true;
  TopRows.@Nullable Ties rank;
  boolean shifts;
  boolean countsRows;
  int mostArgumentsToPick = -1;
  boolean groups;
  boolean countsPartition;

  Definition(Feature feature, Function<Call, Term> compiler) {
    this.feature = feature;
    this.compiler = compiler;
  }

  Definition takes(int fewest, int most, Set<Expr.Modifier> allowed) {
    fewestArguments = fewest;
    mostArguments = most;
    modifiers = allowed;
    return this;
  }

  /**
   * The function ignores its frame.
   *
   * @param frame the one that SQLite gives it instead, which decides the order of its windows
   */
  Definition reads(FunctionProperties.Reach rows, String frame) {
    reach = rows;
    fixedFrame = frame;
    return this;
  }

  /** The result rests on which rows the function reads, and not on their order. */
  Definition inAnyOrder() {
    seesOrder = false;
    return this;
  }

  /** It numbers the rows of a partition from 1 up. */
  Definition ranks(TopRows.Ties ties) {
    rank = ties;
    return this;
  }

  /** The second argument is a distance from the current row, and the third a default. */
  Definition shifts() {
    shifts = true;
    return countsRows();
  }

  /** The second argument is a number of rows. */
  Definition countsRows() {
    countsRows = true;
    return this;
  }

  /** With at most so many arguments, it gives one row's value of the first, or NULL. */
  Definition picks(int mostArguments) {
    mostArgumentsToPick = mostArguments;
    return this;
  }

  /** Dormer computes it without OVER too. It is an aggregate, and takes its rows in any order. */
  Definition groups() {
    groups = true;
    return inAnyOrder();
  }

  /** Of {@code *}, and with the whole partition as its frame, it gives the size of that. */
  Definition countsPartition() {
    countsPartition = true;
    return this;
  }
}
