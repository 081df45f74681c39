package org.dormer.rewriter.function;

import static java.util.Objects.requireNonNull;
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
import java.util.HashSet;
import java.util.Map;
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
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Modifier;
import org.dormer.rewriter.syntax.Problem;

/** Every window function: its name, its arguments, and how a call of it is computed. */
public final class FunctionCatalog {
  /**
   * @param feature what a backend must have in order to run the function itself
   */
  private record Entry(
      Feature feature, Set<Modifier> takes, int fewest, int most, Function<Call, Term> compiler) {}

  private static final int MANY = Integer.MAX_VALUE;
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
  private static final Map<String, Entry> ENTRIES = new HashMap<>();
  private static final Set<String> FRAMELESS = new HashSet<>(Set.of("NTILE", "LAG", "LEAD"));

  static {
    ranking("ROW_NUMBER", Feature.WINDOWS, Result.RANK, RowNumber::new);
    ranking("RANK", Feature.WINDOWS, Result.RANK, Rank::new);
    ranking("DENSE_RANK", Feature.WINDOWS, Result.RANK, DenseRank::new);
    ranking("PERCENT_RANK", Feature.WINDOWS, Result.FRACTION, PercentRank::new);
    ranking("CUME_DIST", Feature.WINDOWS, Result.FRACTION, CumeDist::new);
    ranking("AVG_RANK", Feature.EXTENSIONS, Result.FRACTION, AverageRank::new);
    add("NTILE", Feature.WINDOWS, NOTHING, 1, 1, Positions::ntile);

    add("LAG", Feature.WINDOWS, NULLS, 1, 3, call -> Positions.shift(call, -1));
    add("LEAD", Feature.WINDOWS, NULLS, 1, 3, call -> Positions.shift(call, 1));
    add("FIRST_VALUE", Feature.WINDOWS, NULLS, 1, 1, call -> Positions.end(call, FirstValue::new));
    add("LAST_VALUE", Feature.WINDOWS, NULLS, 1, 1, call -> Positions.end(call, LastValue::new));
    add("NTH_VALUE", Feature.WINDOWS, COUNTING, 2, 2, Positions::nthValue);

    add("COUNT", Feature.WINDOWS, AGGREGATING, 0, MANY, Call::countRows);
    aggregate("SUM", Feature.WINDOWS, Call::sum);
    aggregate("TOTAL", Feature.TOTAL, Call::total);
    aggregate("AVG", Feature.WINDOWS, Call::average);
    aggregate("AVERAGE", Feature.EXTENSIONS, Call::average);
    aggregate("MIN", Feature.WINDOWS, call -> call.extreme(false));
    aggregate("MAX", Feature.WINDOWS, call -> call.extreme(true));

    aggregate("VAR_POP", Feature.STATISTICS, call -> call.variance(false));
    aggregate("VAR_SAMP", Feature.STATISTICS, call -> call.variance(true));
    aggregate("VARIANCE", Feature.STATISTICS, call -> call.variance(call.sampleByDefault()));
    aggregate("STD", Feature.STATISTICS, call -> call.deviation(false));
    aggregate("STDDEV_POP", Feature.STATISTICS, call -> call.deviation(false));
    aggregate("STDDEV_SAMP", Feature.STATISTICS, call -> call.deviation(true));
    aggregate("STDDEV", Feature.STATISTICS, call -> call.deviation(call.sampleByDefault()));
    aggregate("STDEV", Feature.EXTENSIONS, call -> call.deviation(true));
    for (Regression.Statistic statistic : Regression.Statistic.values()) {
      add(statistic.name(), Feature.EXTENSIONS, FILTERED, 2, 2, call -> call.regression(statistic));
    }

    aggregate("MEDIAN", Feature.MOVING_PERCENTILES, Percentiles::median);
    add("PERCENTILE", Feature.MOVING_PERCENTILES, FILTERED, 2, 2, Percentiles::percent);
    add("PERCENTILE_CONT", Feature.MOVING_PERCENTILES, ORDERED, 1, 2, Percentiles::continuous);
    add("PERCENTILE_DISC", Feature.MOVING_PERCENTILES, ORDERED, 1, 2, Percentiles::discrete);
    add("MODE", Feature.EXTENSIONS, ORDERED, 0, 1, Percentiles::mode);

    aggregate("BIT_AND", Feature.BITWISE, call -> call.bitwise(Bitwise.Operation.AND));
    aggregate("BIT_OR", Feature.BITWISE, call -> call.bitwise(Bitwise.Operation.OR));
    aggregate("BIT_XOR", Feature.BITWISE, call -> call.bitwise(Bitwise.Operation.XOR));

    add("GROUP_CONCAT", Feature.GROUP_CONCAT, SEPARATING, 1, MANY, Texts::groupConcat);
    add("STRING_AGG", Feature.STRING_AGG, JOINING, 2, 2, Texts::stringAgg);
    add("LISTAGG", Feature.EXTENSIONS, JOINING, 1, 2, Texts::stringAgg);

    add("JSON_ARRAYAGG", Feature.JSON_AGG, JOINING, 1, 1, Documents::arrayAgg);
    add("JSON_OBJECTAGG", Feature.JSON_AGG, FILTERED, 2, 2, Documents::objectAgg);
    add("JSON_GROUP_ARRAY", Feature.JSON_GROUP, JOINING, 1, 1, Documents::groupArray);
    add("JSON_GROUP_OBJECT", Feature.JSON_GROUP, ORDERED, 2, 2, Documents::groupObject);
  }

  private FunctionCatalog() {}

  private static void add(
      String name,
      Feature feature,
      Set<Modifier> takes,
      int fewest,
      int most,
      Function<Call, Term> compiler) {
    ENTRIES.put(name, new Entry(feature, takes, fewest, most, compiler));
  }

  private static void ranking(
      String name, Feature feature, Result result, Supplier<WindowFunction> function) {
    add(name, feature, NOTHING, 0, 0, call -> call.ranking(result, function));
    FRAMELESS.add(name);
  }

  private static void aggregate(String name, Feature feature, Function<Call, Term> compiler) {
    add(name, feature, AGGREGATING, 1, 1, compiler);
  }

  /** The name of every function. */
  public static Set<String> names() {
    return Set.copyOf(ENTRIES.keySet());
  }

  /**
   * What a backend needs for the function of a call. One that Dormer does not know may be the
   * backend's own.
   */
  public static Feature feature(Expr call) {
    Entry entry = ENTRIES.get(call.name());
    if (entry == null) {
      return Feature.WINDOWS;
    } else if (entry.feature() == Feature.MOVING_PERCENTILES
        && call.over().window().onlyPartitions()) {
      return call.over().has(WITHIN_GROUP)
          ? Feature.WITHIN_GROUP
          : call.name().equals("MEDIAN") ? Feature.MEDIAN : entry.feature();
    }
    return entry.feature();
  }

  /** Whether the function of a call reads its whole partition, whatever the frame. */
  public static boolean ignoresFrame(Expr call) {
    return FRAMELESS.contains(call.name());
  }

  /** Fails unless a call names a window function and gives it what it takes. */
  public static void check(Expr call) {
    Entry entry = ENTRIES.get(call.name());
    if (entry == null) {
      throw call.span().error(Problem.UNSUPPORTED, "Dormer has no window function " + call.name());
    }
    int given = call.operands().size();
    if (given < entry.fewest() || given > entry.most()) {
      String range = entry.most() == MANY ? " or more" : " to " + entry.most();
      String wanted = entry.fewest() + (entry.fewest() == entry.most() ? "" : range);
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
              if (!entry.takes().contains(modifier)) {
                throw words.error(Problem.SYNTAX, call.name() + " does not take " + modifier);
              }
            });
  }

  /** The term for a call that passed {@link #check}. */
  public static Term compile(Expr call, Semantics semantics, Scope scope, WindowBuilder window) {
    return requireNonNull(ENTRIES.get(call.name()))
        .compiler()
        .apply(new Call(call, semantics, scope, window));
  }
}
