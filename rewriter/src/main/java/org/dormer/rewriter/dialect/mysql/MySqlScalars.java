package org.dormer.rewriter.dialect.mysql;

import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Scalars;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Shortcut;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/** The expressions that Dormer computes as MySQL does. */
final class MySqlScalars implements Scalars {
  private final MySqlArithmetic arithmetic;
  private final TextFunctions texts;
  private final Backend backend;
  private final ServerVersion server;

  /** Whether an invalid value is an error. No shortcut is then taken. */
  private final boolean strict;

  /** The aggregates that are read before they are stored, with their hidden digits. */
  private final Map<Term, Numeric> quotients = new HashMap<>();

  MySqlScalars(
      SessionVariables variables,
      boolean strict,
      Collations collations,
      ExactValues exact,
      Backend backend) {
    this.texts = new TextFunctions(this, variables, collations, exact);
    this.arithmetic = new MySqlArithmetic(variables, strict);
    this.server = variables.server();
    this.strict = strict;
    this.backend = backend;
  }

  @Override
  public Optional<Term> compile(Expr expr, Scope scope) {
    return NotLocal.attempt(() -> number(expr, scope).stored())
        .or(() -> Dates.compile(expr, scope, this))
        .or(
            () ->
                scope.isConstant(expr)
                    ? Optional.empty()
                    : NotLocal.attempt(() -> texts.text(expr, scope)))
        .or(() -> MySqlJson.cast(expr, scope, server));
  }

  /** See {@link Scope#shortcut}. */
  Term shortcut(Expr expr, Shortcut shortcut, Scope scope) {
    NotLocal.unless(allowsShortcut(expr, scope));
    return scope.shortcut(expr, shortcut);
  }

  /** An operand that only a table can have is read in that table. */
  boolean allowsShortcut(Expr expr, Scope scope) {
    return !strict && !needsTable(expr, scope);
  }

  TextFunctions texts() {
    return texts;
  }

  private static boolean needsTable(Expr expr, Scope scope) {
    return scope
        .stored(expr)
        .map(leaf -> MySqlTypes.needsTable(leaf.type()) || leaf.type().name() == SqlType.YEAR)
        .orElseGet(() -> expr.operands().stream().anyMatch(operand -> needsTable(operand, scope)));
  }

  ConstantOperands constants() {
    return new ConstantOperands(backend);
  }

  boolean isStrict() {
    return strict;
  }

  /** A number with its hidden digits, if it can be computed here. */
  Optional<Numeric> unrounded(Expr expr, Scope scope) {
    return NotLocal.attempt(() -> number(expr, scope));
  }

  /** A quotient that keeps its hidden digits for the expressions around it. */
  Optional<Term> quotient(Expr expr, Numeric dividend, Numeric divisor) {
    return NotLocal.attempt(() -> keepingDigits(arithmetic.divide(expr, dividend, divisor)));
  }

  /** The stored value of a number whose hidden digits the expressions around it still get. */
  Term keepingDigits(Numeric number) {
    Term stored = number.stored();
    quotients.put(stored, number);
    return stored;
  }

  /** Two numbers in their common type; empty if either is something else. */
  Optional<List<Term>> unify(Expr first, Expr second, Scope scope) {
    return NotLocal.attempt(
        () ->
            Branches.unify(List.of(number(first, scope), number(second, scope)), false).stream()
                .map(Numeric::stored)
                .toList());
  }

  /** A condition can be uploaded on its own, as it has no hidden digits to lose. */
  @Override
  public Term condition(Expr expr, Scope scope) {
    Term term = scope.term(expr);
    return MySqlTypes.isNumber(term.type()) ? term : term.form("{} <> 0", MySqlTypes.BOOLEAN);
  }

  @Override
  public Term where(Expr conjunct, Scope scope) {
    return Dates.nullOrZero(conjunct, scope).orElseGet(() -> condition(conjunct, scope));
  }

  /** Throws {@link NotLocal} for what only the server can compute. */
  Numeric number(Expr expr, Scope scope) {
    if (expr.form() == Form.NUMBER) {
      return NumericConstants.literal(expr);
    }
    Optional<Term> stored = scope.stored(expr);
    if (stored.isPresent()) {
      NotLocal.unless(MySqlTypes.isNumber(stored.get().type()));
      return read(stored.get(), scope);
    }
    return switch (expr.form()) {
      case PARENTHESES -> number(expr.operand(0), scope);
      case PARAMETER -> NumericConstants.parameter(expr, backend);
      case NAME ->
          Numeric.of(
              LocalCall.constant(
                  expr, MySqlTypes.BOOLEAN, Exact.constant(expr.name().equals("TRUE") ? 1 : 0)));
      case OPERATOR -> operator(expr, scope);
      case FUNCTION -> function(expr, scope);
      case SEARCHED_CASE -> new NumericChoices(this, scope).searchedCase(expr);
      case SIMPLE_CASE -> new NumericChoices(this, scope).simpleCase(expr);
      default -> throw new NotLocal();
    };
  }

  /** A stored value as an expression reads it, with any hidden digits. */
  Numeric read(Term stored, Scope scope) {
    return quotients.getOrDefault(
        stored, scope.readsInPlace() ? inPlace(stored) : Numeric.of(stored));
  }

  /** A quotient keeps its hidden digits until it is stored, so also through a merged table. */
  private Numeric inPlace(Term term) {
    if (term.type().name() != SqlType.DECIMAL) {
      return Numeric.of(term);
    } else if (term instanceof BackendColumn) {
      return Numeric.withHiddenDigits(term);
    }
    if (!(term instanceof SubqueryColumn column) || column.mergedOrigin().isEmpty()) {
      return Numeric.of(term);
    }
    Output origin = column.mergedOrigin().get();
    Numeric inner =
        origin.term() instanceof BackendColumn || origin.term() instanceof BackendCall
            ? Numeric.withHiddenDigits(origin.term())
            : unrounded(origin.expr(), origin.scope()).orElse(null);
    return inner == null || inner.scale() == term.type().scale()
        ? Numeric.of(term)
        : new Numeric(column.beside(inner.term()), term.type(), inner.steady());
  }

  private Numeric operator(Expr expr, Scope scope) {
    Optional<Term> inTable = ColumnTests.compile(expr, scope);
    if (inTable.isPresent()) {
      return Numeric.of(inTable.get());
    }
    if (expr.isComparison()) {
      return Numeric.of(
          NotLocal.attempt(() -> compare(expr, scope))
              .or(() -> NotLocal.attempt(() -> new DateFunctions(this, scope).test(expr)))
              .orElseGet(() -> texts.test(expr, scope)));
    }
    IntFunction<Numeric> operand = index -> number(expr.operand(index), scope);
    IntFunction<Term> condition = index -> condition(expr.operand(index), scope);
    boolean unary = expr.operands().size() == 1;
    DataType truth = MySqlTypes.BOOLEAN;
    return switch (expr.name()) {
      case "+" ->
          unary ? operand.apply(0) : arithmetic.add(expr, operand.apply(0), operand.apply(1));
      case "-" ->
          unary
              ? arithmetic.negate(expr, operand.apply(0))
              : arithmetic.subtract(expr, operand.apply(0), operand.apply(1));
      case "*" -> arithmetic.multiply(expr, operand.apply(0), operand.apply(1));
      case "/" -> arithmetic.divide(expr, operand.apply(0), operand.apply(1));
      case "DIV" -> arithmetic.integerDivide(expr, operand.apply(0), operand.apply(1));
      case "%" -> arithmetic.remainder(expr, operand.apply(0), operand.apply(1));
      case "NOT" -> Numeric.of(LocalCall.of(expr, condition.apply(0), truth, Logic::not));
      case "AND" ->
          Numeric.of(LocalCall.of(expr, condition.apply(0), condition.apply(1), truth, Logic::and));
      case "OR" ->
          Numeric.of(LocalCall.of(expr, condition.apply(0), condition.apply(1), truth, Logic::or));
      case "LIKE", "NOT LIKE" -> Numeric.of(texts.test(expr, scope));
      case "IS NULL" -> nullTest(expr, scope, Logic::isNull);
      case "IS NOT NULL" -> nullTest(expr, scope, values -> Logic.not(Logic.isNull(values)));
      default -> throw new NotLocal();
    };
  }

  private static Numeric nullTest(Expr expr, Scope scope, UnaryOperator<Scalar> test) {
    DataType type = MySqlTypes.BOOLEAN.withNullable(false);
    return Numeric.of(LocalCall.of(expr, scope.term(expr.operand(0)), type, test));
  }

  @Override
  public boolean readsInTable(Expr expr, Scope scope) {
    return instant(expr, scope).or(() -> ColumnTests.compile(expr, scope)).isPresent();
  }

  private static Optional<Term> instant(Expr expr, Scope scope) {
    return expr.form() == Expr.Form.FUNCTION
            && expr.name().equals("UNIX_TIMESTAMP")
            && expr.operands().size() == 1
        ? scope.stored(expr.operand(0).bare()).flatMap(Dates::instant)
        : Optional.empty();
  }

  /** A comparison that holds for any values: of numbers, or of two dates. */
  private Term compare(Expr expr, Scope scope) {
    Optional<Comparison> comparison = Comparison.withSymbol(expr.name());
    if (comparison.isEmpty()) {
      return new NumericPredicates(this, scope).compile(expr);
    }
    List<Term> dates =
        expr.operands().stream()
            .flatMap(side -> Dates.compile(side, scope, this).stream())
            .toList();
    return dates.size() == 2
        ? LocalCall.of(expr, dates.get(0), dates.get(1), MySqlTypes.BOOLEAN, comparison.get()::of)
        : MySqlArithmetic.compare(
            expr, comparison.get(), number(expr.operand(0), scope), number(expr.operand(1), scope));
  }

  private Numeric function(Expr expr, Scope scope) {
    List<Expr> arguments = expr.operands();
    IntFunction<Numeric> argument = index -> number(arguments.get(index), scope);
    NumericChoices choices = new NumericChoices(this, scope);
    return switch (expr.name() + "/" + arguments.size()) {
      case "ABS/1" -> arithmetic.absolute(expr, argument.apply(0));
      case "FLOOR/1" -> MySqlArithmetic.whole(expr, argument.apply(0), RoundingMode.FLOOR);
      case "CEIL/1", "CEILING/1" ->
          MySqlArithmetic.whole(expr, argument.apply(0), RoundingMode.CEILING);
      case "MOD/2" -> arithmetic.remainder(expr, argument.apply(0), argument.apply(1));
      case "ROUND/1" -> arithmetic.round(expr, argument.apply(0), 0);
      case "ROUND/2" -> {
        NotLocal.unless(arguments.get(1).isDigits() && arguments.get(1).name().length() <= 2);
        yield arithmetic.round(expr, argument.apply(0), Integer.parseInt(arguments.get(1).name()));
      }
      case "IF/3" -> choices.searchedCase(expr);
      case "NULLIF/2" -> NumericChoices.nullIf(expr, argument.apply(0), argument.apply(1));
      case "IFNULL/2" -> choices.coalesce(expr);
      case "SQRT/1" -> MySqlArithmetic.squareRoot(expr, argument.apply(0));
      case "UNIX_TIMESTAMP/1" -> Numeric.of(instant(expr, scope).orElseThrow(NotLocal::new));
      default ->
          switch (expr.name()) {
            case "COALESCE" -> choices.coalesce(expr);
            case "GREATEST" -> choices.extreme(expr, 1);
            case "LEAST" -> choices.extreme(expr, -1);
            default -> Numeric.of(new DateFunctions(this, scope).number(expr));
          };
    };
  }
}
