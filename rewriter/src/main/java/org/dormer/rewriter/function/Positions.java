package org.dormer.rewriter.function;

import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.function.LagLead;
import org.dormer.evaluator.function.LagLeadIgnoringNulls;
import org.dormer.evaluator.function.NthValue;
import org.dormer.evaluator.function.Ntile;
import org.dormer.evaluator.function.NtilePerRow;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.dialect.VaryingOffsets;
import org.dormer.rewriter.dialect.WindowRules.Counted;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Modifier;
import org.dormer.rewriter.syntax.Problem;

/** The functions that count their way to a row. */
final class Positions {
  private Positions() {}

  static Term ntile(Call call) {
    DataType type = call.rules().type(Result.RANK);
    return varies(call, call.first()) && !call.semantics().has(DialectTrait.BUCKETS_FROM_FIRST_ROW)
        ? call.window().of(type, positive(call, Counted.BUCKETS, call.first()), NtilePerRow::new)
        : call.window().of(type, count(call, Counted.BUCKETS, call.first()), Ntile::new);
  }

  /** FIRST_VALUE or LAST_VALUE. */
  static Term end(Call call, BiFunction<Scalar, Boolean, WindowFunction> function) {
    Term value = call.scope().term(call.first());
    boolean ignoreNulls = call.has(Modifier.IGNORE_NULLS);
    return call.picking(
        value, List.of(value), arguments -> function.apply(arguments.get(0), ignoreNulls));
  }

  static Term nthValue(Call call) {
    Term value = call.scope().term(call.first());
    boolean fromLast = call.has(Modifier.FROM_LAST);
    boolean ignoreNulls = call.has(Modifier.IGNORE_NULLS);
    return call.picking(
        value,
        List.of(value, positive(call, Counted.POSITION, call.expr().operand(1))),
        arguments -> new NthValue(arguments.get(0), arguments.get(1), fromLast, ignoreNulls));
  }

  /** LEAD, or LAG if the direction is negative. */
  static Term shift(Call call, int direction) {
    List<Expr> given = call.expr().operands();
    Term value = call.scope().term(call.first());
    Term distance = given.size() < 2 ? call.one() : count(call, Counted.DISTANCE, given.get(1));
    Term fallback = LocalCall.nullOf(value.type());
    if (given.size() > 2 && given.get(2).form() != Expr.Form.NULL) {
      List<Term> unified = call.rules().unify(call.first(), given.get(2), call.scope());
      value = unified.get(0);
      fallback = varies(call, given.get(1)) ? unlessNull(distance, unified.get(1)) : unified.get(1);
    }
    boolean ignoreNulls = call.has(Modifier.IGNORE_NULLS);
    return call.picking(
        value,
        List.of(value, direction > 0 ? distance : negated(distance), fallback),
        arguments ->
            ignoreNulls
                ? new LagLeadIgnoringNulls(arguments.get(0), arguments.get(1), arguments.get(2))
                : new LagLead(arguments.get(0), arguments.get(1), arguments.get(2)));
  }

  /** An unknown distance gives an unknown value, not the default. */
  private static Term unlessNull(Term distance, Term fallback) {
    RowWise.Binary keep = (known, values, row, result) -> result.add(values, row);
    return LocalCall.of(
        fallback,
        distance,
        fallback,
        fallback.type(),
        (known, values) -> RowWise.of(known, values, keep));
  }

  private static Term negated(Term distance) {
    RowWise.Unary negate = (integers, row, result) -> result.addInteger(-integers.integer(row));
    return LocalCall.of(
        distance,
        distance.type(),
        values -> RowWise.converting(values, Set.of(Kind.INTEGER), negate));
  }

  private static Term positive(Call call, Counted role, Expr argument) {
    Term count = count(call, role, argument);
    return varies(call, argument)
        ? VaryingOffsets.atLeast(1, argument, count, Problem.WRONG_ARGUMENTS)
        : count;
  }

  private static Term count(Call call, Counted role, Expr argument) {
    return varies(call, argument)
        ? call.rules().varyingCount(role, argument, call.scope())
        : call.rules().count(role, argument, call.scope());
  }

  /** A variable on its own is read once, as MySQL does. */
  private static boolean varies(Call call, Expr argument) {
    return !call.scope().isConstant(argument) && !argument.isVariable();
  }
}
