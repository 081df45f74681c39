package org.dormer.rewriter.dialect;

import java.util.List;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.term.Scope;
import org.dormer.rewriter.term.Term;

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

  /** An argument as REAL values. */
  Term real(Expr argument, Scope scope);

  /** An argument as 64-bit integers. */
  Term bits(Expr argument, Scope scope);

  /** Some arguments, joined, as TEXT values. */
  Term text(List<Expr> arguments, Scope scope);

  /** An argument as INTEGER values. */
  Term count(Counted role, Expr argument, Scope scope);

  /** The value and the default of LAG or LEAD, in one type. */
  List<Term> unify(Expr value, Expr fallback, Scope scope);
}
