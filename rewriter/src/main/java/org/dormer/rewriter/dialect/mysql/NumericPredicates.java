package org.dormer.rewriter.dialect.mysql;

import java.util.Iterator;
import java.util.List;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Predicates;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/** IN and BETWEEN on numbers. */
record NumericPredicates(MySqlScalars scalars, Scope scope) {
  /** Throws {@link NotLocal} for any other operator or operands. */
  Term compile(Expr test) {
    boolean between = test.name().endsWith("BETWEEN");
    NotLocal.unless((between || test.name().endsWith("IN")) && test.operand(0).form() != Form.NULL);
    ConstantOperands.requireFewQueries(test.operands(), scope);
    List<Numeric> numbers =
        test.operands().stream()
            .filter(side -> side.form() != Form.NULL)
            .map(side -> scalars.number(side, scope))
            .toList();
    NotLocal.unless(numbers.stream().noneMatch(NumericPredicates::comparesInItsOwnWay));
    boolean real = numbers.stream().anyMatch(Numeric::isReal);
    // A list compares each of its members in the type that this one shares with the value.
    NotLocal.unless(!real || between || numbers.get(0).isReal());
    int scale = numbers.stream().mapToInt(Numeric::scale).max().orElseThrow();
    Iterator<Term> keys =
        numbers.stream().map(number -> real ? number.real() : number.atScale(scale)).iterator();
    DataType type = MySqlTypes.BOOLEAN;
    List<Term> sides =
        test.operands().stream()
            .map(side -> side.form() == Form.NULL ? LocalCall.nullOf(type) : keys.next())
            .toList();
    return between
        ? Predicates.between(
            test,
            LocalCall.of(test, sides.get(0), sides.get(1), type, Comparison.GREATER_OR_EQUAL::of),
            LocalCall.of(test, sides.get(0), sides.get(2), type, Comparison.LESS_OR_EQUAL::of))
        : Predicates.in(test, sides.get(0), sides.subList(1, sides.size()), type);
  }

  private static boolean comparesInItsOwnWay(Numeric number) {
    DataType type = number.shown();
    return MySqlTypes.isShownRounded(type)
        || type.name() == SqlType.YEAR
        || type.name() == SqlType.BIT;
  }
}
