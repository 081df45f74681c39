package org.dormer.rewriter.dialect.standard;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import org.dormer.evaluator.function.ExactAverage;
import org.dormer.evaluator.function.ExactSum;
import org.dormer.evaluator.function.MinMax;
import org.dormer.evaluator.function.MixedTotal;
import org.dormer.evaluator.function.RealAverage;
import org.dormer.evaluator.function.RealSum;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.JsonText;
import org.dormer.rewriter.dialect.VaryingOffsets;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/** The types of the arguments and results of window functions. Exact numbers give exact results. */
record StandardWindows(
    StandardTypes types, StandardConstants constants, Numbers numbers, Backend backend)
    implements WindowRules {
  /**
   * How many digits a sum has before the point, and an average after it, beyond their argument's.
   */
  private static final int EXTRA_DIGITS = 10;

  @Override
  public DataType type(Result result) {
    return switch (result) {
      case RANK, COUNT, BITS -> StandardTypes.BIGINT.withNullable(false);
      case FRACTION -> StandardTypes.DOUBLE.withNullable(false);
      case REAL -> StandardTypes.DOUBLE;
      case TEXT -> types.longestText();
    };
  }

  @Override
  public DataType valueType(DataType argument, Scope scope) {
    return argument.withNullable(true);
  }

  @Override
  public Term sum(Expr argument, Scope scope, WindowBuilder window) {
    Term value = typedNumber(argument, scope);
    DataType type = value.type();
    if (StandardTypes.isReal(type)) {
      return window.of(StandardTypes.DOUBLE, value, RealSum::new);
    } else if (type.name() == SqlType.DECFLOAT) {
      return atFinestScale(value, 0, ExactSum::new, window);
    } else if (type.name() == SqlType.DECIMAL || type.name() == SqlType.BIGINT) {
      return window.of(
          types.decimal(StandardTypes.wholeDigits(type) + EXTRA_DIGITS, type.scale()),
          value,
          ExactSum::new);
    }
    return window.of(StandardTypes.BIGINT, value, ExactSum::new);
  }

  @Override
  public Term total(Expr argument, Scope scope, WindowBuilder window) {
    return window.of(
        StandardTypes.DOUBLE.withNullable(false), real(argument, scope), MixedTotal::new);
  }

  @Override
  public Term average(Expr argument, Scope scope, WindowBuilder window) {
    Term value = typedNumber(argument, scope);
    DataType type = value.type();
    if (StandardTypes.isReal(type)) {
      return window.of(StandardTypes.DOUBLE, value, RealAverage::new);
    } else if (type.name() == SqlType.DECFLOAT) {
      return atFinestScale(value, EXTRA_DIGITS, values -> new ExactAverage(values, 0), window);
    }
    int extra =
        (int)
            Math.max(
                0,
                Math.min(
                    EXTRA_DIGITS,
                    types.engine().maxDigits - StandardTypes.wholeDigits(type) - type.scale()));
    return window.of(
        types.decimal(StandardTypes.wholeDigits(type), type.scale() + extra),
        value,
        values -> new ExactAverage(values, extra));
  }

  /** An aggregate of decimals that have no common scale takes that of the finest in its frame. */
  private Term atFinestScale(
      Term value,
      int extraDigits,
      Function<Scalar, WindowFunction> aggregate,
      WindowBuilder window) {
    Term steady = numbers.steady(value);
    Term scales =
        Numbers.converted(
            value,
            StandardTypes.BIGINT,
            (values, row, result) -> result.addInteger(new BigDecimal(values.text(row)).scale()));
    Term result = window.of(steady.type(), steady, aggregate);
    Term finest = window.of(StandardTypes.BIGINT, scales, each -> new MinMax(each, each, true));
    RowWise.Binary round =
        (results, scale, row, into) ->
            into.addText(
                Numbers.decimal(results, row, steady.type())
                    .setScale(
                        (int) Math.max(0, scale.integer(row)) + extraDigits, RoundingMode.HALF_UP)
                    .toString());
    return LocalCall.of(
        result,
        result,
        finest,
        StandardTypes.DECFLOAT,
        (results, scale) -> RowWise.of(results, scale, round));
  }

  /** Without OVER it is the backend's own function, and each cuts an exact mean in its own way. */
  @Override
  public Term groupAverage(Expr argument, Scope scope, WindowBuilder group) {
    NotLocal.unless(scope.term(argument).type().name() == SqlType.DOUBLE);
    return average(argument, scope, group);
  }

  /** H2's bits of no rows are NULL, and Derby's sum has the type of its argument. */
  @Override
  public boolean groupsAsWindow(Expr aggregate, Scope scope) {
    if (aggregate.name().equals("SUM") && types.engine() == Engine.DERBY) {
      SqlType type = scope.term(aggregate.operand(0)).type().name();
      return type != SqlType.FLOAT && type != SqlType.BIGINT;
    }
    return !aggregate.name().startsWith("BIT_");
  }

  @Override
  public Term real(Expr argument, Scope scope) {
    return numbers.real(number(argument, scope));
  }

  @Override
  public Term bits(Expr argument, Scope scope) {
    Term term = scope.term(argument);
    if (!StandardTypes.isInteger(term.type())) {
      throw wrongType(argument, term, "an integer");
    }
    return term;
  }

  @Override
  public Term quantity(Expr argument, Scope scope) {
    Term number = number(argument, scope);
    return StandardTypes.isFixed(number.type()) ? number : numbers.real(number);
  }

  private Term number(Expr argument, Scope scope) {
    if (argument.bare().form() == Form.NULL) {
      return LocalCall.nullOf(StandardTypes.BIGINT);
    } else if (StandardConstants.isParameter(argument)) {
      return constants.parameter(argument);
    }
    Term term = scope.term(argument);
    if (!StandardTypes.isNumber(term.type())) {
      throw wrongType(argument, term, "a number");
    }
    return term;
  }

  /**
   * A number that gives its type to a result. Only H2 can take back a decimal without a scale, so
   * elsewhere a parameter has the digits of its present value.
   */
  private Term typedNumber(Expr argument, Scope scope) {
    Term number = number(argument, scope);
    if (!StandardConstants.isParameter(argument) || types.engine().isH2()) {
      return number;
    }
    BigDecimal value = constants.number(argument, backend).orElse(BigDecimal.ZERO);
    int scale = Math.max(0, value.scale());
    DataType type = types.decimal(Math.max(1, value.precision() - value.scale()), scale);
    return LocalCall.of(numbers.atScale(number, scale), type, same -> same);
  }

  private static StatementException wrongType(Expr argument, Term term, String wanted) {
    return argument
        .span()
        .error(
            Problem.WRONG_ARGUMENTS,
            "`" + argument + "` must be " + wanted + ", but is " + term.type().shownName(),
            "CAST it to one.");
  }

  /** Backends agree on the text of an exact number, though Derby does not CAST one to VARCHAR. */
  @Override
  public Term text(List<Expr> arguments, Scope scope) {
    Term term = scope.term(arguments.get(0));
    DataType type = term.type();
    if (StandardTypes.isText(type)) {
      return term;
    } else if (StandardTypes.isNumber(type) && !StandardTypes.isReal(type)) {
      return Numbers.converted(
          term,
          types.longestText(),
          (values, row, result) ->
              result.addText(Numbers.decimal(values, row, type).toPlainString()));
    }
    return scope.describe(
        BackendCalls.over(
            arguments, value -> types.cast(value.get(0), types.longestText()), scope));
  }

  @Override
  public Term count(Counted role, Expr argument, Scope scope) {
    int least = role == Counted.DISTANCE ? 0 : 1;
    return LocalCall.parameter(
        argument.toString(),
        StandardTypes.BIGINT,
        connection ->
            Exact.constant(
                constants.count(
                    argument, least, Problem.WRONG_ARGUMENTS, "`" + argument + "`", connection)));
  }

  @Override
  public Term varyingCount(Counted role, Expr argument, Scope scope) {
    return VaryingOffsets.whole(
        argument, numbers.steady(number(argument, scope)), StandardTypes.BIGINT);
  }

  @Override
  public Term json(Expr argument, Scope scope) {
    Term value = scope.term(argument);
    DataType text = types.longestText();
    if (value.type().name() == SqlType.BOOLEAN) {
      return Numbers.converted(
          value,
          text,
          (values, row, result) -> result.addText(Boolean.toString(values.integer(row) != 0)));
    } else if (value.type().name() == SqlType.DECFLOAT) {
      return text(List.of(argument), scope);
    }
    return JsonText.of(
        argument,
        StandardTypes.isTime(value.type()) ? text(List.of(argument), scope) : value,
        text);
  }

  @Override
  public List<Term> unify(Expr value, Expr fallback, Scope scope) {
    Term found = scope.term(value);
    if (StandardTypes.isNumber(found.type()) && keepsItsDigits(fallback, found.type(), scope)) {
      Term otherwise = typedNumber(fallback, scope);
      DataType type = numbers.common(List.of(found.type(), otherwise.type()));
      return List.of(
          LocalCall.of(numbers.as(found, type), type, same -> same), numbers.as(otherwise, type));
    }
    // H2 2 drops a branch that it knows to be dead, and so would not convert the other to its type.
    String never = types.engine() == Engine.H2_2 ? "CURRENT_USER IS NULL" : "1 = 0";
    BackendCall otherwise = scope.describe(either(never, value, fallback, scope));
    // It would also take the padding from a CHAR.
    boolean text = StandardTypes.isText(found.type()) && StandardTypes.isText(otherwise.type());
    String always = text ? "1 = 1" : "NOT (" + never + ")";
    return List.of(either(always, value, fallback, scope).withType(otherwise.type()), otherwise);
  }

  /** A parameter takes the type of the number beside it, except that Derby cuts off no decimal. */
  private boolean keepsItsDigits(Expr fallback, DataType beside, Scope scope) {
    return fallback.contains(Form.PARAMETER)
        ? StandardConstants.isParameter(fallback)
            && types.engine() == Engine.DERBY
            && beside.name() == SqlType.DECIMAL
        : StandardTypes.isNumber(scope.term(fallback).type());
  }

  private static BackendCall either(String condition, Expr value, Expr fallback, Scope scope) {
    return BackendCalls.over(
        List.of(value, fallback),
        both -> Sql.words("CASE WHEN", condition, "THEN", both.get(0), "ELSE", both.get(1), "END"),
        scope);
  }
}
