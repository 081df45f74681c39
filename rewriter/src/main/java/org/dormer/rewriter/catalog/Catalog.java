package org.dormer.rewriter.catalog;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.dormer.evaluator.function.AverageRank;
import org.dormer.evaluator.function.Bitwise;
import org.dormer.evaluator.function.CumeDist;
import org.dormer.evaluator.function.DenseRank;
import org.dormer.evaluator.function.FirstValue;
import org.dormer.evaluator.function.LastValue;
import org.dormer.evaluator.function.Ntile;
import org.dormer.evaluator.function.PercentRank;
import org.dormer.evaluator.function.Rank;
import org.dormer.evaluator.function.RowNumber;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules.Counted;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.term.Scope;
import org.dormer.rewriter.term.Term;

/** Every window function: its name, its arguments, and how a call of it is computed. */
public final class Catalog {
  /**
   * @param feature what a backend must have in order to run the function itself
   * @param aggregate whether it takes FILTER
   */
  private record Entry(
      Feature feature, boolean aggregate, int fewest, int most, Function<Call, Term> compiler) {}

  private static final int MANY = Integer.MAX_VALUE;
  private static final Map<String, Entry> ENTRIES = new HashMap<>();

  static {
    function("ROW_NUMBER", 0, 0, call -> call.ranking(Result.RANK, RowNumber::new));
    function("RANK", 0, 0, call -> call.ranking(Result.RANK, Rank::new));
    function("DENSE_RANK", 0, 0, call -> call.ranking(Result.RANK, DenseRank::new));
    function("PERCENT_RANK", 0, 0, call -> call.ranking(Result.FRACTION, PercentRank::new));
    function("CUME_DIST", 0, 0, call -> call.ranking(Result.FRACTION, CumeDist::new));
    extension("AVG_RANK", call -> call.ranking(Result.FRACTION, AverageRank::new));
    function(
        "NTILE", 1, 1, call -> call.of(Result.RANK, call.count(Counted.BUCKETS, 0), Ntile::new));
    function("LAG", 1, 3, call -> call.shift(-1));
    function("LEAD", 1, 3, call -> call.shift(1));
    function("FIRST_VALUE", 1, 1, call -> call.value(FirstValue::new));
    function("LAST_VALUE", 1, 1, call -> call.value(LastValue::new));
    function("NTH_VALUE", 2, 2, Call::nthValue);
    aggregate("COUNT", Feature.WINDOWS, 0, 1, Call::countRows);
    aggregate("SUM", Feature.WINDOWS, 1, 1, Call::sum);
    aggregate("TOTAL", Feature.TOTAL, 1, 1, Call::total);
    aggregate("AVG", Feature.WINDOWS, 1, 1, Call::average);
    aggregate("AVERAGE", Feature.EXTENSIONS, 1, 1, Call::average);
    aggregate("MIN", Feature.WINDOWS, 1, 1, call -> call.extreme(false));
    aggregate("MAX", Feature.WINDOWS, 1, 1, call -> call.extreme(true));
    aggregate("VAR_POP", Feature.STATISTICS, 1, 1, call -> call.variance(false));
    aggregate("VAR_SAMP", Feature.STATISTICS, 1, 1, call -> call.variance(true));
    aggregate("VARIANCE", Feature.STATISTICS, 1, 1, call -> call.variance(call.sampleByDefault()));
    aggregate("STD", Feature.STATISTICS, 1, 1, call -> call.deviation(false));
    aggregate("STDDEV_POP", Feature.STATISTICS, 1, 1, call -> call.deviation(false));
    aggregate("STDDEV_SAMP", Feature.STATISTICS, 1, 1, call -> call.deviation(true));
    aggregate("STDDEV", Feature.STATISTICS, 1, 1, call -> call.deviation(call.sampleByDefault()));
    aggregate("STDEV", Feature.EXTENSIONS, 1, 1, call -> call.deviation(true));
    aggregate("BIT_AND", Feature.BITWISE, 1, 1, call -> call.bitwise(Bitwise.Operation.AND));
    aggregate("BIT_OR", Feature.BITWISE, 1, 1, call -> call.bitwise(Bitwise.Operation.OR));
    aggregate("BIT_XOR", Feature.BITWISE, 1, 1, call -> call.bitwise(Bitwise.Operation.XOR));
    aggregate("GROUP_CONCAT", Feature.GROUP_CONCAT, 1, MANY, Call::groupConcat);
    aggregate("STRING_AGG", Feature.STRING_AGG, 2, 2, Call::stringAgg);
  }

  private Catalog() {}

  private static void function(String name, int fewest, int most, Function<Call, Term> compiler) {
    ENTRIES.put(name, new Entry(Feature.WINDOWS, false, fewest, most, compiler));
  }

  private static void extension(String name, Function<Call, Term> compiler) {
    ENTRIES.put(name, new Entry(Feature.EXTENSIONS, false, 0, 0, compiler));
  }

  private static void aggregate(
      String name, Feature feature, int fewest, int most, Function<Call, Term> compiler) {
    ENTRIES.put(name, new Entry(feature, true, fewest, most, compiler));
  }

  /**
   * What a backend needs for a function. One that Dormer does not know may be the backend's own.
   */
  public static Feature feature(Expr call) {
    Entry entry = ENTRIES.get(call.name());
    return entry == null ? Feature.WINDOWS : entry.feature();
  }

  /** Fails unless a call names a window function and gives it the arguments that it takes. */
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
    } else if (call.over().filter() != null && !entry.aggregate()) {
      throw call.span()
          .error(Problem.SYNTAX, "FILTER needs an aggregate, and " + call.name() + " is not one");
    }
    for (Expr.Modifier modifier : call.over().modifiers().keySet()) {
      if (!Set.of("FILTER", "SEPARATOR", "RESPECT_NULLS", "FROM_FIRST").contains(modifier.name())) {
        throw call.span().error(Problem.UNSUPPORTED, "Dormer does not support " + modifier);
      }
    }
  }

  /** The term for a call that passed {@link #check}. */
  public static Term compile(Expr call, Semantics semantics, Scope scope, WindowBuilder window) {
    return requireNonNull(ENTRIES.get(call.name()))
        .compiler()
        .apply(new Call(call, semantics, scope, window));
  }
}
