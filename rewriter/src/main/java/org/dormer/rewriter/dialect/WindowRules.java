package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** How a backend types the arguments and results of window functions. */
public interface WindowRules {
  /** The kinds of result whose type does not depend on the arguments. */
  enum Result {
    RANK,
    COUNT,
    FRACTION,
    REAL,
    BITS,
    TEXT
  }

  /** The arguments that count rows. */
  enum Counted {
    BUCKETS,
    POSITION,
    DISTANCE
  }

  DataType type(Result result);

  /** The type of a function that returns one of the values of its argument. */
  DataType valueType(DataType argument, Scope scope);

  Term sum(Expr argument, Scope scope, WindowBuilder window);

  Term total(Expr argument, Scope scope, WindowBuilder window);

  Term average(Expr argument, Scope scope, WindowBuilder window);

  /** AVG in a block without windows, whose result need not be stored before it is used. */
  Term groupAverage(Expr argument, Scope scope, WindowBuilder group);

  /** MIN or MAX of a group; empty if it is what the window function gives. */
  default Optional<Term> groupExtreme(
      Expr argument, boolean maximum, Scope scope, WindowBuilder group) {
    return Optional.empty();
  }

  /** An argument as REAL values. */
  Term real(Expr argument, Scope scope);

  /** An argument as 64-bit integers, or as binary strings whose bits are combined as they are. */
  Term bits(Expr argument, Scope scope);

  /** Some arguments, joined, as TEXT values. */
  Term text(List<Expr> arguments, Scope scope);

  /**
   * How the {@link #text} of some arguments is joined in a group. Empty if the backend must do it.
   */
  default Optional<GroupConcatRules> groupConcat(List<Expr> arguments, Term text, Scope scope) {
    return Optional.empty();
  }

  /** A constant or a variable as INTEGER values. */
  Term count(Counted role, Expr argument, Scope scope);

  /** The same for an argument that differs from row to row. */
  default Term varyingCount(Counted role, Expr argument, Scope scope) {
    return VaryingOffsets.whole(
        argument, scope.term(argument), type(Result.COUNT).withNullable(true));
  }

  /** An argument that must be a number already: as REAL values, unless its type is exact. */
  default Term quantity(Expr argument, Scope scope) {
    Term values = scope.term(argument);
    Encoding encoding = values.type().encoding();
    if (encoding == Encoding.EXACT) {
      return values;
    } else if (encoding == Encoding.REAL || scope.isConstant(argument)) {
      return real(argument, scope);
    }
    throw argument
        .span()
        .error(
            Problem.WRONG_ARGUMENTS,
            "`" + argument + "` must be a number, but is " + values.type().name(),
            "PERCENTILE_DISC with WITHIN GROUP takes values of any type.");
  }

  /** The fraction of a percentile, as a {@link #quantity}. */
  default Term fraction(Expr argument, Scope scope) {
    return quantity(argument, scope);
  }

  /** The type of MEDIAN and PERCENTILE_CONT. */
  default DataType continuousType() {
    return type(Result.REAL);
  }

  /** The type of PERCENTILE_DISC. */
  default DataType discreteType(DataType argument, Scope scope) {
    return valueType(argument, scope);
  }

  /** An argument as JSON, in TEXT values. NULL may stay NULL. */
  default Term json(Expr argument, Scope scope) {
    return JsonText.of(argument, scope.term(argument), type(Result.TEXT));
  }

  /** The type of a JSON aggregate. */
  default DataType jsonType() {
    return type(Result.TEXT);
  }

  /** The value and the default of LAG or LEAD, in one type. */
  List<Term> unify(Expr value, Expr fallback, Scope scope);

  /** Whether an aggregate without OVER gives what the window function of its name does. */
  default boolean groupsAsWindow(Expr aggregate, Scope scope) {
    return true;
  }
}
