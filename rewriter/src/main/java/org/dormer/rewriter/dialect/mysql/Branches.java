package org.dormer.rewriter.dialect.mysql;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/** Gives the results of CASE, COALESCE and the like the one type that MySQL 8 gives them. */
final class Branches {
  private Branches() {}

  /** The operands of which an expression gives one; none if it is no such choice. */
  static Stream<Expr> results(Expr choice) {
    List<Expr> operands = choice.operands();
    String function = choice.form() == Form.FUNCTION ? choice.name() : "";
    IntPredicate isResult;
    if (choice.form() == Form.SEARCHED_CASE || function.equals("IF")) {
      isResult = i -> i % 2 == 1 || i == operands.size() - 1;
    } else if (choice.form() == Form.SIMPLE_CASE) {
      isResult = i -> i > 0 && (i % 2 == 0 || i == operands.size() - 1);
    } else {
      isResult =
          i -> MySqlFunctions.CHOOSING.contains(function) && (i == 0 || !function.equals("NULLIF"));
    }
    return IntStream.range(0, operands.size()).filter(isResult).mapToObj(operands::get);
  }

  /** A searched CASE, IF, COALESCE or IFNULL of values that need no conversion. */
  static Term choose(
      Expr expr,
      Function<Expr, Term> value,
      Function<List<DataType>, DataType> commonType,
      Function<Expr, Term> condition) {
    List<Expr> operands = expr.operands();
    String function = expr.form() == Form.FUNCTION ? expr.name() : "";
    boolean conditional =
        expr.form() == Form.SEARCHED_CASE || (function.equals("IF") && operands.size() == 3);
    NotLocal.unless(
        (conditional
                || function.equals("COALESCE")
                || (function.equals("IFNULL") && operands.size() == 2))
            && operands.size() <= Expr.MAX_DEPTH);
    IntPredicate isResult = i -> !conditional || i % 2 == 1 || i == operands.size() - 1;
    Map<Expr, Term> results = new HashMap<>();
    IntStream.range(0, operands.size())
        .filter(isResult)
        .mapToObj(operands::get)
        .filter(result -> result.form() != Form.NULL)
        .forEach(result -> results.put(result, value.apply(result)));
    NotLocal.unless(!results.isEmpty());
    DataType type = commonType.apply(results.values().stream().map(Term::type).toList());
    Term term = LocalCall.nullOf(type);
    for (int i = operands.size() - 1; i >= 0; i--) {
      Term result = results.getOrDefault(operands.get(i), LocalCall.nullOf(type));
      if (conditional && i % 2 == 1) {
        term = LocalCall.choice(expr, condition.apply(operands.get(i - 1)), result, term, type);
      } else if (isResult.test(i)) {
        term = LocalCall.of(expr, result, term, type, Choice::coalesce);
      }
    }
    return term;
  }

  /** Whether a path leads through a result of some choice. */
  static boolean isWithinResult(List<Expr> path) {
    return IntStream.range(1, path.size())
        .anyMatch(i -> results(path.get(i - 1)).anyMatch(path.get(i)::equals));
  }

  /**
   * The same numbers, each with the common type and scale.
   *
   * @param computesUnsigned whether one is unsigned arithmetic, a BIGINT however few its digits
   */
  static List<Numeric> unify(List<Numeric> numbers, boolean computesUnsigned) {
    NotLocal.unless(!numbers.isEmpty());
    int shownScale =
        numbers.stream().mapToInt(number -> number.shown().scale()).max().orElseThrow();
    if (numbers.stream().anyMatch(Numeric::isReal)) {
      DataType real = MySqlTypes.real(shownScale);
      // The server's own table of types: FLOAT absorbs small integers, and a BIGINT that follows
      // it.
      List<SqlType> names =
          numbers.stream()
              .map(
                  number ->
                      number.term() instanceof LocalCall && number.isInteger()
                          ? SqlType.BIGINT
                          : number.shown().name())
              .toList();
      boolean wide =
          names.stream()
                  .anyMatch(
                      Set.of(SqlType.DOUBLE, SqlType.DECIMAL, SqlType.INT, SqlType.BIT)::contains)
              || names.subList(0, names.indexOf(SqlType.FLOAT)).contains(SqlType.BIGINT);

      DataType type = wide ? real : DataType.of(SqlType.FLOAT, real.precision(), real.scale());
      return numbers.stream().map(number -> new Numeric(number.real(), type, true)).toList();
    }
    DataType type = exactType(numbers, shownScale, computesUnsigned);
    int scale = numbers.stream().mapToInt(Numeric::scale).max().orElseThrow();
    boolean steady =
        numbers.stream().allMatch(number -> number.steady() && number.scale() == scale);
    return numbers.stream()
        .map(number -> new Numeric(number.atScale(scale), type, steady))
        .toList();
  }

  /** The same for the columns of a UNION, whose type loses whole digits where 65 are too few. */
  static List<Numeric> unite(List<Term> columns) {
    int scale = columns.stream().mapToInt(column -> column.type().scale()).max().orElseThrow();
    boolean exact = columns.stream().allMatch(column -> column.type().encoding() == Encoding.EXACT);
    return unify(
        columns.stream()
            .map(column -> exact ? within(MySqlTypes.MAX_PRECISION - scale, column) : column)
            .map(Numeric::of)
            .toList(),
        false);
  }

  private static Term within(int wholeDigits, Term column) {
    if (MySqlTypes.wholeDigits(column.type()) <= wholeDigits) {
      return column;
    }
    BigInteger bound = BigInteger.TEN.pow(wholeDigits + column.type().scale());
    RowWise.Unary check =
        (values, row, result) -> {
          if (values.wide(row).abs().compareTo(bound) >= 0) {
            throw new StatementException(
                Problem.OUT_OF_RANGE,
                "A value of `" + column + "` has more digits than its UNION can hold.");
          }
          result.add(values, row);
        };
    DataType type = MySqlTypes.decimal(wholeDigits, column.type().scale());
    return LocalCall.of(column, type, values -> RowWise.of(values, check));
  }

  private static DataType exactType(List<Numeric> numbers, int scale, boolean computesUnsigned) {
    boolean unsigned = numbers.stream().allMatch(Numeric::isUnsigned);
    boolean beyondSigned =
        computesUnsigned
            || numbers.stream()
                .anyMatch(
                    number ->
                        number.isUnsigned()
                            && (number.shown().name() == SqlType.BIT
                                || number.shown().precision() >= 20));
    if (numbers.stream().allMatch(Numeric::isInteger) && (unsigned || !beyondSigned)) {
      return MySqlTypes.integer(
          numbers.stream().mapToLong(number -> number.shown().precision()).max().orElseThrow(),
          unsigned);
    }
    long whole = numbers.stream().mapToLong(Numeric::wholeDigits).max().orElseThrow();
    NotLocal.unless(whole + scale <= MySqlTypes.MAX_PRECISION);
    return MySqlTypes.decimal(whole, scale);
  }
}
