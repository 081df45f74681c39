package org.dormer.rewriter.function;

import static java.util.Objects.requireNonNull;
import static org.dormer.rewriter.dialect.Feature.EXTENSIONS;
import static org.dormer.rewriter.dialect.Feature.MOVING_PERCENTILES;
import static org.dormer.rewriter.dialect.Feature.STATISTICS;
import static org.dormer.rewriter.dialect.Feature.WINDOWS;
import static org.dormer.rewriter.syntax.Expr.Modifier.DISTINCT;
import static org.dormer.rewriter.syntax.Expr.Modifier.FILTER;
import static org.dormer.rewriter.syntax.Expr.Modifier.FROM_FIRST;
import static org.dormer.rewriter.syntax.Expr.Modifier.FROM_LAST;
import static org.dormer.rewriter.syntax.Expr.Modifier.IGNORE_NULLS;
import static org.dormer.rewriter.syntax.Expr.Modifier.ORDER_BY;
import static org.dormer.rewriter.syntax.Expr.Modifier.RESPECT_NULLS;
import static org.dormer.rewriter.syntax.Expr.Modifier.SEPARATOR;
import static org.dormer.rewriter.syntax.Expr.Modifier.WITHIN_GROUP;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.dormer.evaluator.function.AverageRank;
import org.dormer.evaluator.function.Bitwise;
import org.dormer.evaluator.function.CumeDist;
import org.dormer.evaluator.function.DenseRank;
import org.dormer.evaluator.function.FirstValue;
import org.dormer.evaluator.function.LastValue;
import org.dormer.evaluator.function.PercentRank;
import org.dormer.evaluator.function.Rank;
import org.dormer.evaluator.function.Regression;
import org.dormer.evaluator.function.RowNumber;
import org.dormer.evaluator.operator.TopRows.Ties;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.expression.FunctionProperties;
import org.dormer.rewriter.expression.FunctionProperties.Reach;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Modifier;
import org.dormer.rewriter.syntax.FrameSpec;
import org.dormer.rewriter.syntax.Problem;

/** Every window function: its name, its arguments, its properties, and how it is computed. */
public final class FunctionCatalog {
  private static final Set<Modifier> NOTHING = Set.of();
  private static final Set<Modifier> NULLS = Set.of(IGNORE_NULLS, RESPECT_NULLS);
  private static final Set<Modifier> COUNTING =
      Set.of(IGNORE_NULLS, RESPECT_NULLS, FROM_FIRST, FROM_LAST);
  private static final Set<Modifier> FILTERED = Set.of(FILTER);
  private static final Set<Modifier> AGGREGATING = Set.of(FILTER, DISTINCT);
  private static final Set<Modifier> ORDERED = Set.of(FILTER, ORDER_BY, WITHIN_GROUP);
  private static final Set<Modifier> JOINING = Set.of(FILTER, DISTINCT, ORDER_BY, WITHIN_GROUP);
  private static final Set<Modifier> SEPARATING =
      Set.of(FILTER, DISTINCT, ORDER_BY, WITHIN_GROUP, SEPARATOR);
  private static final String ROWS_SO_FAR = "ROWS UNBOUNDED PRECEDING";
  private static final String PEERS_SO_FAR = FrameSpec.DEFAULT.toString();

  private static final Map<String, Definition> DEFINITIONS = new HashMap<>();

  static {
    ranking("ROW_NUMBER", WINDOWS, Result.RANK, RowNumber::new)
        .reads(Reach.POSITION, ROWS_SO_FAR)
        .ranks(Ties.ROW_NUMBER);
    ranking("RANK", WINDOWS, Result.RANK, Rank::new)
        .reads(Reach.POSITION, PEERS_SO_FAR)
        .ranks(Ties.RANK)
        .inAnyOrder();
    ranking("DENSE_RANK", WINDOWS, Result.RANK, DenseRank::new)
        .reads(Reach.POSITION, PEERS_SO_FAR)
        .ranks(Ties.DENSE_RANK)
        .inAnyOrder();
    ranking("PERCENT_RANK", WINDOWS, Result.FRACTION, PercentRank::new)
        .reads(Reach.SHARE, "GROUPS FROM CURRENT ROW")
        .inAnyOrder();
    ranking("CUME_DIST", WINDOWS, Result.FRACTION, CumeDist::new)
        .reads(Reach.SHARE, "GROUPS FROM 1 FOLLOWING")
        .inAnyOrder();
    ranking("AVG_RANK", EXTENSIONS, Result.FRACTION, AverageRank::new)
        .reads(Reach.PARTITION, PEERS_SO_FAR);
    add("NTILE", WINDOWS, Positions::ntile)
        .takes(1, 1, NOTHING)
        .reads(Reach.SHARE, "ROWS FROM CURRENT ROW");

    add("LAG", WINDOWS, call -> Positions.shift(call, -1))
        .takes(1, 3, NULLS)
        .reads(Reach.EARLIER_ROW, ROWS_SO_FAR)
        .shifts()
        .picks(2);
    add("LEAD", WINDOWS, call -> Positions.shift(call, 1))
        .takes(1, 3, NULLS)
        .reads(Reach.OFFSET_ROW, "ALL ROWS")
        .shifts()
        .picks(2);
    add("FIRST_VALUE", WINDOWS, call -> Positions.end(call, FirstValue::new))
        .takes(1, 1, NULLS)
        .picks(1);
    add("LAST_VALUE", WINDOWS, call -> Positions.end(call, LastValue::new))
        .takes(1, 1, NULLS)
        .picks(1);
    add("NTH_VALUE", WINDOWS, Positions::nthValue).takes(2, 2, COUNTING).countsRows().picks(2);

    add("COUNT", WINDOWS, Call::countRows)
        .takes(0, Definition.MANY, AGGREGATING)
        .groups()
        .countsPartition();
    aggregate("SUM", WINDOWS, Call::sum).groups();
    aggregate("TOTAL", Feature.TOTAL, Call::total).groups();
    aggregate("AVG", WINDOWS, Call::average).groups();
    aggregate("AVERAGE", EXTENSIONS, Call::average).inAnyOrder();
    aggregate("MIN", WINDOWS, call -> call.extreme(false)).groups();
    aggregate("MAX", WINDOWS, call -> call.extreme(true)).groups();

    aggregate("VAR_POP", STATISTICS, call -> call.variance(false)).groups();
    aggregate("VAR_SAMP", STATISTICS, call -> call.variance(true)).groups();
    aggregate("VARIANCE", STATISTICS, call -> call.variance(call.sampleByDefault())).inAnyOrder();
    aggregate("STD", STATISTICS, call -> call.deviation(false)).groups();
    aggregate("STDDEV_POP", STATISTICS, call -> call.deviation(false)).groups();
    aggregate("STDDEV_SAMP", STATISTICS, call -> call.deviation(true)).groups();
    aggregate("STDDEV", STATISTICS, call -> call.deviation(call.sampleByDefault())).groups();
    aggregate("STDEV", EXTENSIONS, call -> call.deviation(true)).inAnyOrder();
    for (Regression.Statistic statistic : Regression.Statistic.values()) {
      add(statistic.name(), EXTENSIONS, call -> call.regression(statistic)).takes(2, 2, FILTERED);
    }

    aggregate("MEDIAN", MOVING_PERCENTILES, Percentiles::median).inAnyOrder();
    add("PERCENTILE", MOVING_PERCENTILES, Percentiles::percent).takes(2, 2, FILTERED).inAnyOrder();
    add("PERCENTILE_CONT", MOVING_PERCENTILES, Percentiles::continuous)
        .takes(1, 2, ORDERED)
        .inAnyOrder();
    add("PERCENTILE_DISC", MOVING_PERCENTILES, Percentiles::discrete)
        .takes(1, 2, ORDERED)
        .inAnyOrder();
    add("MODE", EXTENSIONS, Percentiles::mode).takes(0, 1, ORDERED);

    aggregate("BIT_AND", Feature.BITWISE, call -> call.bitwise(Bitwise.Operation.AND)).groups();
    aggregate("BIT_OR", Feature.BITWISE, call -> call.bitwise(Bitwise.Operation.OR)).groups();
    aggregate("BIT_XOR", Feature.BITWISE, call -> call.bitwise(Bitwise.Operation.XOR)).groups();

    add("GROUP_CONCAT", Feature.GROUP_CONCAT, Texts::groupConcat)
        .takes(1, Definition.MANY, SEPARATING);
    add("STRING_AGG", Feature.STRING_AGG, Texts::stringAgg).takes(2, 2, JOINING);
    add("LISTAGG", EXTENSIONS, Texts::stringAgg).takes(1, 2, JOINING);
    add("JSON_ARRAYAGG", Feature.JSON_AGG, Documents::arrayAgg).takes(1, 1, JOINING);
    add("JSON_OBJECTAGG", Feature.JSON_AGG, Documents::objectAgg).takes(2, 2, FILTERED);
    add("JSON_GROUP_ARRAY", Feature.JSON_GROUP, Documents::groupArray).takes(1, 1, JOINING);
    add("JSON_GROUP_OBJECT", Feature.JSON_GROUP, Documents::groupObject).takes(2, 2, ORDERED);
  }

  private FunctionCatalog() {}

  private static Definition add(String name, Feature feature, Function<Call, Term> compiler) {
    Definition definition = new Definition(feature, compiler);
    DEFINITIONS.put(name, definition);
    return definition;
  }

  private static Definition ranking(
      String name, Feature feature, Result result, Supplier<WindowFunction> function) {
    return add(name, feature, call -> call.ranking(result, function));
  }

  private static Definition aggregate(String name, Feature feature, Function<Call, Term> compiler) {
    return add(name, feature, compiler).takes(1, 1, AGGREGATING);
  }

  /** The name of every function. */
  public static Set<String> names() {
    return Set.copyOf(DEFINITIONS.keySet());
  }

  /**
   * What a backend needs for the function of a call. One that Dormer does not know may be the
   * backend's own.
   */
  public static Feature feature(Expr call) {
    Definition definition = DEFINITIONS.get(call.name());
    if (definition == null) {
      return WINDOWS;
    } else if (definition.feature == MOVING_PERCENTILES && call.over().window().onlyPartitions()) {
      return call.over().has(WITHIN_GROUP)
          ? Feature.WITHIN_GROUP
          : call.name().equals("MEDIAN") ? Feature.MEDIAN : definition.feature;
    }
    return definition.feature;
  }

  /**
   * The properties of a call that passed {@link #check}.
   *
   * @param wholePartition whether that is its frame
   */
  public static FunctionProperties properties(Expr call, boolean wholePartition) {
    Definition definition = definition(call);
    Reach reach = definition.reach;
    if (definition.shifts) {
      // An offset that is computed may be negative, and so turn the function round.
      reach = call.operands().size() == 1 || call.operand(1).isDigits() ? reach : Reach.OFFSET_ROW;
      if (call.over().has(IGNORE_NULLS)) {
        reach = reach == Reach.EARLIER_ROW ? Reach.EARLIER_ROWS : Reach.PARTITION;
      }
    } else if (definition.countsPartition
        && wholePartition
        && call.over().modifiers().isEmpty()
        && call.operands().stream().allMatch(Expr::isDigits)) {
      reach = Reach.SIZE;
    }
    return new FunctionProperties(reach, definition.seesOrder, definition.rank);
  }

  /** Names the frame of a function that ignores the one that is written. */
  public static Optional<String> fixedFrame(Expr call) {
    return Optional.ofNullable(definition(call).fixedFrame);
  }

  /** Whether a call gives its first argument as some row has it, or else NULL. */
  public static boolean picksValue(Expr call) {
    return call.operands().size() <= definition(call).mostArgumentsToPick
        && !call.over().has(IGNORE_NULLS);
  }

  /** Whether the second argument of a function, which may be unknown, is a number of rows. */
  public static boolean countsRows(String name) {
    Definition definition = DEFINITIONS.get(name);
    return definition != null && definition.countsRows;
  }

  /** Whether Dormer computes an aggregate, which may be unknown, for GROUP BY. */
  public static boolean groups(String name) {
    Definition definition = DEFINITIONS.get(name);
    return definition != null && definition.groups;
  }

  private static Definition definition(Expr call) {
    return requireNonNull(DEFINITIONS.get(call.name()));
  }

  /** Fails unless a call names a window function and gives it what it takes. */
  public static void check(Expr call) {
    Definition definition = DEFINITIONS.get(call.name());
    if (definition == null) {
      throw call.span().error(Problem.UNSUPPORTED, "Dormer has no window function " + call.name());
    }
    int given = call.operands().size();
    if (given < definition.fewestArguments || given > definition.mostArguments) {
      String range =
          definition.mostArguments == Definition.MANY
              ? " or more"
              : " to " + definition.mostArguments;
      String wanted =
          definition.fewestArguments
              + (definition.fewestArguments == definition.mostArguments ? "" : range);
      throw call.span()
          .error(
              Problem.SYNTAX,
              call.name()
                  + " takes "
                  + wanted
                  + (wanted.equals("1") ? " argument" : " arguments")
                  + ", not "
                  + given);
    }
    call.over()
        .modifiers()
        .forEach(
            (modifier, words) -> {
              if (!definition.modifiers.contains(modifier)) {
                throw words.error(Problem.SYNTAX, call.name() + " does not take " + modifier);
              }
            });
  }

  /** The term for a call that passed {@link #check}. */
  public static Term compile(Expr call, Semantics semantics, Scope scope, WindowBuilder window) {
    return definition(call).compiler.apply(new Call(call, semantics, scope, window));
  }
}
