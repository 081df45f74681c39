package org.dormer.rewriter.dialect.sqlite;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Predicates;
import org.dormer.rewriter.dialect.Scalars;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;

/**
 * The operations that Dormer computes as SQLite does. A value carries all there is to know of it,
 * so each operand may be computed here or by the backend, whichever can.
 */
final class SqliteScalars implements Scalars {
  private static final DataType ANY = DataType.DYNAMIC;

  private static final Set<String> NULL_FOR_NULL =
      Grammar.words(
          "DATE DATETIME JULIANDAY TIME INSTR LENGTH LOWER LTRIM REPLACE RTRIM SUBSTR SUBSTRING TRIM UNICODE UPPER");

  private final ColumnProperties properties;
  private final SqliteKeys keys;

  SqliteScalars(ColumnProperties properties, SqliteKeys keys) {
    this.properties = properties;
    this.keys = keys;
  }

  @Override
  public Optional<Term> compile(Expr expr, Scope scope) {
    if (scope.isConstant(expr)) {
      return Optional.of(constant(expr));
    } else if ((expr.operands().size() > Expr.MAX_DEPTH && !expr.isComparison())
        || expr.operands().stream()
            .map(Expr::bare)
            .anyMatch(part -> part.form() == Form.ROW || part.form() == Form.TABLE)) {
      return Optional.empty();
    }
    return NotLocal.attempt(
        () ->
            switch (expr.form()) {
              // A term of its own, so that no rule takes a condition on it for one on its operand.
              case COLLATE ->
                  LocalCall.of(expr, scope.term(expr.operand(0)), ANY, values -> values);
              case OPERATOR ->
                  expr.operands().size() == 1 ? unary(expr, scope) : binary(expr, scope);
              case FUNCTION -> function(expr, scope);
              case SEARCHED_CASE ->
                  choice(expr, expr.operands(), test -> condition(test, scope), scope);
              case SIMPLE_CASE ->
                  choice(
                      expr,
                      expr.operands().subList(1, expr.operands().size()),
                      candidate ->
                          compare(expr, expr.operand(0), candidate, Comparison.EQUAL::of, scope),
                      scope);
              default -> throw new NotLocal();
            });
  }

  static Term constant(Expr expr) {
    return LocalCall.parameter(
        expr.toString(),
        ANY,
        connection -> Scalar.constant(Conversions.constant(expr, value -> value, connection)));
  }

  /** SQLite skips the right side of AND and OR only where it tests them. */
  @Override
  public Term condition(Expr expr, Scope scope) {
    Term term = scope.term(expr);
    return truth(
        term instanceof BackendCall remote && expr.find(SqliteScalars::isJunction).isPresent()
            ? remote.within("CASE WHEN {} THEN 1 END", ANY)
            : term);
  }

  private static boolean isJunction(Expr expr) {
    return expr.form() == Form.OPERATOR && (expr.name().equals("AND") || expr.name().equals("OR"));
  }

  private static Term truth(Term term) {
    return LocalCall.of(term, ANY, Conversions::operand);
  }

  @Override
  public boolean mayPrecedeWindow(String function, int argument) {
    return function.equals("STRFTIME")
        ? argument == 1
        : argument == 0 && NULL_FOR_NULL.contains(function);
  }

  private static Term unary(Expr expr, Scope scope) {
    UnaryOperator<Scalar> operation =
        switch (expr.name()) {
          case "+" -> values -> values;
          case "-" -> SqliteArithmetic::negate;
          case "NOT" -> values -> Logic.not(Conversions.operand(values));
          case "IS NULL" -> Logic::isNull;
          case "IS NOT NULL" -> values -> Logic.not(Logic.isNull(values));
          default -> throw new NotLocal();
        };
    return LocalCall.of(expr, scope.term(expr.operand(0)), ANY, operation);
  }

  private Term binary(Expr expr, Scope scope) {
    Expr left = expr.operand(0);
    Expr right = expr.operand(1);
    Optional<BinaryOperator<Scalar>> arithmetic = SqliteArithmetic.operator(expr.name());
    Optional<Comparison> comparison = Comparison.withSymbol(expr.name());
    if (arithmetic.isPresent()) {
      return LocalCall.of(expr, scope.term(left), scope.term(right), ANY, arithmetic.get());
    } else if (comparison.isPresent()) {
      return compare(expr, left, right, comparison.get()::of, scope);
    }
    return switch (expr.name()) {
      case "||" -> {
        NotLocal.unless(keys.storesUtf8());
        yield LocalCall.of(
            expr, scope.term(left), scope.term(right), ANY, Conversions::concatenate);
      }
      case "IN", "NOT IN" -> in(expr, scope);
      case "BETWEEN", "NOT BETWEEN" ->
          Predicates.between(
              expr,
              compare(expr, left, right, Comparison.GREATER_OR_EQUAL::of, scope),
              compare(expr, left, expr.operand(2), Comparison.LESS_OR_EQUAL::of, scope));
      case "LIKE", "NOT LIKE" -> SqliteTexts.like(expr, scope);
      case "AND" ->
          LocalCall.of(expr, truth(scope.term(left)), truth(scope.term(right)), ANY, Logic::and);
      case "OR" ->
          LocalCall.of(expr, truth(scope.term(left)), truth(scope.term(right)), ANY, Logic::or);
      default -> throw new NotLocal();
    };
  }

  /** The left side alone decides the affinity and the collation. */
  private Term in(Expr test, Scope scope) {
    Expr subject = test.operand(0);
    List<Expr> list = test.operands().subList(1, test.operands().size());
    NotLocal.unless(list.stream().noneMatch(each -> each.contains(Form.COLLATE)));
    Affinity affinity = properties.affinity(subject, scope).against(Affinity.NONE);
    String collation = properties.collation(List.of(subject), scope);
    List<Term> sides =
        test.operands().stream()
            .map(side -> keys.compared(side, affinity, collation, scope))
            .toList();
    return Predicates.in(test, sides.get(0), sides.subList(1, sides.size()), ANY);
  }

  private Term compare(
      Expr whole, Expr left, Expr right, BinaryOperator<Scalar> comparison, Scope scope) {
    List<Term> sides = keys.compared(left, right, scope);
    return LocalCall.of(whole, sides.get(0), sides.get(1), ANY, comparison);
  }

  private Term function(Expr expr, Scope scope) {
    List<Expr> arguments = expr.operands();
    IntFunction<Term> argument = index -> scope.term(arguments.get(index));
    return switch (expr.name() + "/" + arguments.size()) {
      case "ABS/1" -> LocalCall.of(expr, argument.apply(0), ANY, SqliteArithmetic::absolute);
      case "ROUND/1" ->
          LocalCall.of(
              expr,
              argument.apply(0),
              ANY,
              values -> SqliteArithmetic.round(values, Exact.constant(0)));
      case "ROUND/2" ->
          LocalCall.of(expr, argument.apply(0), argument.apply(1), ANY, SqliteArithmetic::round);
      case "NULLIF/2" -> nullIf(expr, argument.apply(0), argument.apply(1), scope);
      case "IFNULL/2" -> coalesce(expr, scope);
      case "CAST/1" -> SqliteTexts.cast(expr, properties.affinity(expr, scope), scope);
      default ->
          expr.name().equals("COALESCE") && arguments.size() > 1
              ? coalesce(expr, scope)
              : SqliteDates.compile(expr, scope);
    };
  }

  /** A function applies no affinity, and takes the collation of its first argument that has one. */
  private Term nullIf(Expr expr, Term value, Term other, Scope scope) {
    String collation =
        expr.operands().stream()
            .flatMap(
                side ->
                    ColumnProperties.explicitCollation(side)
                        .or(() -> properties.columnCollation(side, scope))
                        .stream())
            .findFirst()
            .orElse(ColumnProperties.BINARY);
    Term equal =
        LocalCall.of(
            expr,
            keys.collated(value, collation, expr),
            keys.collated(other, collation, expr),
            ANY,
            Comparison.EQUAL::of);
    return LocalCall.choice(expr, equal, LocalCall.nullOf(ANY), value, ANY);
  }

  private static Term coalesce(Expr expr, Scope scope) {
    return expr.operands().stream()
        .map(scope::term)
        .reduce((first, second) -> LocalCall.of(expr, first, second, ANY, Choice::coalesce))
        .orElseThrow();
  }

  /** The branches are test, result, ..., then perhaps the ELSE result. */
  private static Term choice(
      Expr expr, List<Expr> branches, Function<Expr, Term> test, Scope scope) {
    int tests = branches.size() / 2;
    Term term =
        branches.size() % 2 == 1 ? scope.term(branches.get(2 * tests)) : LocalCall.nullOf(ANY);
    for (int i = tests - 1; i >= 0; i--) {
      term =
          LocalCall.choice(
              expr,
              test.apply(branches.get(2 * i)),
              scope.term(branches.get(2 * i + 1)),
              term,
              ANY);
    }
    return term;
  }
}
