package org.dormer.rewriter.dialect.standard;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Scalars;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;

/** The operations on numbers and truth values that every backend computes as the standard says. */
final class StandardScalars implements Scalars {
  private static final Set<String> ARITHMETIC = Grammar.words("+ - * /");
  private static final Set<Form> UNTYPED =
      EnumSet.of(Form.NULL, Form.ROW, Form.TABLE, Form.INTERVAL);
  private static final DataType BOOLEAN = StandardTypes.BOOLEAN;

  private final Function<Expr, Sql> selectable;
  private final StandardConstants constants;
  private final Numbers numbers;
  private final Backend backend;

  StandardScalars(
      Function<Expr, Sql> selectable,
      StandardConstants constants,
      Numbers numbers,
      Backend backend) {
    this.selectable = selectable;
    this.constants = constants;
    this.numbers = numbers;
    this.backend = backend;
  }

  @Override
  public Optional<Term> compile(Expr expr, Scope scope) {
    // Only a backend that reads all the rows in one statement can number them.
    NotLocal.unless(!expr.span().calls("ROWNUM"::equals) || !numbersRows(expr, scope));
    if (StandardConstants.isParameterizedNumber(expr)) {
      return Optional.of(constants.parameterized(expr));
    } else if (scope.isConstant(expr)) {
      return Optional.of(expr.form() == Form.NUMBER ? constants.literal(expr) : fetched(expr));
    } else if (expr.operands().size() > Expr.MAX_DEPTH) {
      return Optional.empty();
    }
    return NotLocal.attempt(
        () ->
            switch (expr.form()) {
              case OPERATOR -> operator(expr, scope);
              case SEARCHED_CASE -> choice(expr, scope);
              case FUNCTION ->
                  expr.name().equals("NULLIF") ? nullIf(expr, scope) : coalesce(expr, scope);
              default -> throw new NotLocal();
            });
  }

  private static boolean numbersRows(Expr expr, Scope scope) {
    return expr.form() != Form.WINDOW
        && scope.stored(expr).isEmpty()
        && (expr.name().equals("ROWNUM")
            || expr.operands().stream().anyMatch(part -> numbersRows(part, scope)));
  }

  private Term fetched(Expr constant) {
    Sql sql = selectable.apply(constant);
    DataType type = StandardConstants.type(sql, backend);
    return LocalCall.parameter(
        constant.toString(),
        type,
        connection -> Scalar.constant(StandardConstants.value(sql, type, connection)));
  }

  @Override
  public Term condition(Expr expr, Scope scope) {
    Term test = scope.term(expr);
    if (test.type().encoding() != Encoding.EXACT && test.type().name() != SqlType.NULL) {
      throw expr.span().error(Problem.WRONG_ARGUMENTS, "`" + expr + "` is not a condition");
    }
    return test;
  }

  private Term operator(Expr expr, Scope scope) {
    List<Expr> operands = expr.operands();
    Optional<Comparison> comparison = Comparison.withSymbol(expr.name());
    if (comparison.isPresent()) {
      return compare(expr, operands.get(1), comparison.get(), scope);
    } else if (ARITHMETIC.contains(expr.name()) && operands.size() == 2) {
      Term left = number(operands.get(0), scope);
      Term right = number(operands.get(1), scope);
      return new StandardArithmetic(constants.types(), numbers)
          .of(expr, left, right, described(expr, scope));
    }
    return switch (expr.name()) {
      case "AND", "OR" ->
          LocalCall.of(
              expr,
              truth(operands.get(0), scope),
              truth(operands.get(1), scope),
              BOOLEAN,
              expr.name().equals("OR") ? Logic::or : Logic::and);
      case "NOT" -> LocalCall.of(expr, truth(operands.get(0), scope), BOOLEAN, Logic::not);
      case "IS NULL" -> LocalCall.of(expr, operand(operands.get(0), scope), BOOLEAN, Logic::isNull);
      case "IS NOT NULL" ->
          LocalCall.of(
              expr,
              operand(operands.get(0), scope),
              BOOLEAN,
              values -> Logic.not(Logic.isNull(values)));
      case "BETWEEN" ->
          LocalCall.of(
              expr,
              compare(expr, operands.get(1), Comparison.GREATER_OR_EQUAL, scope),
              compare(expr, operands.get(2), Comparison.LESS_OR_EQUAL, scope),
              BOOLEAN,
              Logic::and);
      default -> throw new NotLocal();
    };
  }

  /** Compares the first operand of an expression with another. */
  private Term compare(Expr expr, Expr other, Comparison comparison, Scope scope) {
    Term left = operand(expr.operand(0), scope);
    boolean parameter = StandardConstants.isParameter(other) && StandardTypes.isNumber(left.type());
    Term right = parameter ? constants.parameter(other) : operand(other, scope);
    List<Term> sides = List.of(left, right);
    if (!StandardTypes.isTime(left.type()) || left.type().name() != right.type().name()) {
      NotLocal.unless(
          sides.stream()
              .map(Term::type)
              .allMatch(type -> StandardTypes.isNumber(type) && type.name() != SqlType.FLOAT));
      sides = numbers.comparable(left, right);
    }
    return LocalCall.of(expr, sides.get(0), sides.get(1), BOOLEAN, comparison::of);
  }

  /** The branches are test, result, ..., then perhaps the ELSE result. */
  private Term choice(Expr expr, Scope scope) {
    List<Expr> branches = expr.operands();
    int tests = branches.size() / 2;
    List<Expr> results =
        IntStream.range(0, branches.size())
            .filter(i -> i % 2 == 1 || i == 2 * tests)
            .mapToObj(branches::get)
            .toList();
    DataType type = commonType(results, scope);
    checkLazy(branches, scope);
    Term term =
        results.size() > tests ? result(results.get(tests), type, scope) : LocalCall.nullOf(type);
    for (int i = tests - 1; i >= 0; i--) {
      term =
          LocalCall.choice(
              expr,
              truth(branches.get(2 * i), scope),
              result(results.get(i), type, scope),
              term,
              type);
    }
    return term;
  }

  private Term nullIf(Expr expr, Scope scope) {
    NotLocal.unless(expr.operands().size() == 2);
    Term value = operand(expr.operand(0), scope);
    DataType type = value.type().withNullable(true);
    return LocalCall.choice(
        expr,
        compare(expr, expr.operand(1), Comparison.EQUAL, scope),
        LocalCall.nullOf(type),
        value,
        type);
  }

  private Term coalesce(Expr expr, Scope scope) {
    NotLocal.unless(expr.name().equals("COALESCE") && expr.operands().size() > 1);
    DataType type = commonType(expr.operands(), scope);
    checkLazy(expr.operands(), scope);
    return expr.operands().stream()
        .map(operand -> result(operand, type, scope))
        .reduce((first, second) -> LocalCall.of(expr, first, second, type, Choice::coalesce))
        .orElseThrow();
  }

  /** The backend would compute its part of a later branch for every row, and might fail on one. */
  private static void checkLazy(List<Expr> branches, Scope scope) {
    NotLocal.unless(
        branches.stream()
            .skip(1)
            .filter(branch -> branch.form() != Form.NULL)
            .noneMatch(branch -> needsBackend(scope.term(branch))));
  }

  private static boolean needsBackend(Term term) {
    return term instanceof BackendCall
        || (term instanceof LocalCall
            && term.inputs().stream().anyMatch(StandardScalars::needsBackend));
  }

  private DataType commonType(List<Expr> results, Scope scope) {
    List<DataType> types =
        results.stream()
            .filter(result -> result.form() != Form.NULL)
            .map(result -> number(result, scope).type())
            .toList();
    NotLocal.unless(
        !types.isEmpty() && types.stream().noneMatch(type -> type.name() == SqlType.FLOAT));
    return numbers.common(types);
  }

  private Term result(Expr result, DataType type, Scope scope) {
    return result.form() == Form.NULL
        ? LocalCall.nullOf(type)
        : numbers.as(scope.term(result), type);
  }

  /**
   * The backend's type for an operator. Backends type a literal by its digits, so it stays as it
   * is.
   */
  private static DataType described(Expr expr, Scope scope) {
    return scope
        .describe(
            BackendCalls.over(
                expr.operands(),
                sides -> Sql.words(sides.get(0), expr.name(), sides.get(1)),
                scope))
        .type();
  }

  private static Term truth(Expr expr, Scope scope) {
    Term term = operand(expr, scope);
    NotLocal.unless(term.type().name() == SqlType.BOOLEAN);
    return term;
  }

  private static Term number(Expr expr, Scope scope) {
    Term term = operand(expr, scope);
    NotLocal.unless(StandardTypes.isNumber(term.type()));
    return term;
  }

  /** Some operands have a type only beside their neighbours, or none at all. */
  private static Term operand(Expr expr, Scope scope) {
    NotLocal.unless(!UNTYPED.contains(expr.bare().form()));
    NotLocal.unless(
        !scope.isConstant(expr)
            || expr.parts()
                .noneMatch(
                    part ->
                        part.form() == Form.PARAMETER
                            && !StandardConstants.isParameterizedNumber(part)));
    return scope.term(expr);
  }
}
