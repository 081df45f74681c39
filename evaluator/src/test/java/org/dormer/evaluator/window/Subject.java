package org.dormer.evaluator.window;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.function.AverageRank;
import org.dormer.evaluator.function.Bitwise;
import org.dormer.evaluator.function.Count;
import org.dormer.evaluator.function.CumeDist;
import org.dormer.evaluator.function.DenseRank;
import org.dormer.evaluator.function.ExactAverage;
import org.dormer.evaluator.function.ExactSum;
import org.dormer.evaluator.function.FirstValue;
import org.dormer.evaluator.function.LagLead;
import org.dormer.evaluator.function.LagLeadIgnoringNulls;
import org.dormer.evaluator.function.LastValue;
import org.dormer.evaluator.function.MinMax;
import org.dormer.evaluator.function.MixedAverage;
import org.dormer.evaluator.function.MixedSum;
import org.dormer.evaluator.function.MixedTotal;
import org.dormer.evaluator.function.NthValue;
import org.dormer.evaluator.function.Ntile;
import org.dormer.evaluator.function.PercentRank;
import org.dormer.evaluator.function.Rank;
import org.dormer.evaluator.function.RealAverage;
import org.dormer.evaluator.function.RealSum;
import org.dormer.evaluator.function.RowNumber;
import org.dormer.evaluator.function.Variance;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;

/** Each function, the values to try it on, and its definition. */
record Subject(
    WindowFunction function, Domain domain, Function<NaiveWindow.Row, Object> definition) {
  /** The columns that the functions read. */
  static final int VALUE = 0;

  static final int WORD = 1;
  static final int SMALL = 2;
  static final int POSITIVE = 3;
  static final int SECOND = 8;
  static final int FRACTION = 9;

  static final Scalar X = Scalar.column(VALUE);

  /** A result that rounding may move. */
  record Approximately(double value) {}

  static List<Subject> all() {
    List<Subject> all = new ArrayList<>();
    addRanks(all);
    addValues(all);
    addSums(all);
    for (boolean flag : new boolean[] {false, true}) {
      all.add(
          new Subject(new Variance(X, flag, false), Domain.QUARTERS, r -> variance(r, flag, 1)));
      all.add(
          new Subject(new Variance(X, flag, true), Domain.QUARTERS, r -> variance(r, flag, .5)));
      all.add(new Subject(new MinMax(X, X, flag), Domain.ANYTHING, r -> extreme(r, VALUE, flag)));
      all.add(
          new Subject(
              new MinMax(X, Scalar.column(POSITIVE), flag),
              flag ? Domain.WORDS : Domain.NUMBERS,
              r -> extreme(r, POSITIVE, flag)));
      for (Bitwise.Operation operation : Bitwise.Operation.values()) {
        all.add(
            new Subject(
                new Bitwise(X, operation, flag), Domain.WIDES, r -> bits(r, operation, flag)));
      }
    }
    all.add(new Subject(new Count(X), Domain.ANYTHING, r -> (long) r.present(VALUE).size()));
    all.addAll(OrderedSubjects.all());
    all.addAll(RegressionSubjects.all());
    all.addAll(DistinctSubjects.of(all));
    return all;
  }

  private static void addRanks(List<Subject> all) {
    Domain none = Domain.NULLS;
    all.add(new Subject(new RowNumber(), none, r -> r.index() + 1L));
    all.add(new Subject(new Rank(), none, NaiveWindow.Row::rank));
    all.add(new Subject(new DenseRank(), none, NaiveWindow.Row::group));
    all.add(new Subject(new AverageRank(), none, r -> (r.rank() + r.lastPeer()) / 2.0));
    all.add(
        new Subject(
            new PercentRank(),
            none,
            r -> r.rank() == 1 ? 0.0 : (r.rank() - 1.0) / (r.partition().size() - 1)));
    all.add(new Subject(new CumeDist(), none, r -> (double) r.lastPeer() / r.partition().size()));
    all.add(new Subject(new Ntile(Scalar.column(POSITIVE)), none, Subject::tile));
  }

  private static void addValues(List<Subject> all) {
    Domain any = Domain.ANYTHING;
    all.add(
        new Subject(
            new LagLead(X, Scalar.column(SMALL), Scalar.column(WORD)), any, Subject::shift));
    all.add(
        new Subject(
            new LagLeadIgnoringNulls(X, Scalar.column(SMALL), Scalar.column(WORD)),
            any,
            Subject::shiftIgnoringNulls));
    for (boolean skip : new boolean[] {false, true}) {
      Function<NaiveWindow.Row, List<Object>> seen = r -> skip ? r.present(VALUE) : r.framed(VALUE);
      Scalar n = Scalar.column(POSITIVE);
      all.add(new Subject(new FirstValue(X, skip), any, r -> nth(seen.apply(r), 1, false)));
      all.add(new Subject(new LastValue(X, skip), any, r -> nth(seen.apply(r), 1, true)));
      for (boolean fromLast : new boolean[] {false, true}) {
        all.add(
            new Subject(
                new NthValue(X, n, fromLast, skip),
                any,
                r -> nth(seen.apply(r), (Long) r.get(POSITIVE), fromLast)));
      }
    }
  }

  private static void addSums(List<Subject> all) {
    for (Domain domain : List.of(Domain.INTEGERS, Domain.LONGS, Domain.WIDES)) {
      all.add(
          new Subject(
              new ExactSum(X),
              domain,
              unlessEmpty(r -> Domain.narrow(sum(r).toBigIntegerExact()))));
      all.add(new Subject(new ExactAverage(X, 4), domain, unlessEmpty(Subject::exactAverage)));
    }
    Function<NaiveWindow.Row, Object> total = r -> sum(r).doubleValue();
    Function<NaiveWindow.Row, Object> average =
        unlessEmpty(r -> sum(r).doubleValue() / r.present(VALUE).size());
    all.add(new Subject(new RealSum(X), Domain.QUARTERS, unlessEmpty(total)));
    all.add(new Subject(new RealAverage(X), Domain.QUARTERS, average));
    all.add(new Subject(new MixedSum(X), Domain.AMOUNTS, unlessEmpty(Subject::mixedSum)));
    all.add(new Subject(new MixedSum(X), Domain.FEW_AMOUNTS, unlessEmpty(Subject::mixedSum)));
    all.add(new Subject(new MixedTotal(X), Domain.AMOUNTS, total));
    all.add(new Subject(new MixedTotal(X), Domain.LONGS, total));
    all.add(new Subject(new MixedAverage(X), Domain.AMOUNTS, average));
  }

  static Function<NaiveWindow.Row, Object> unlessEmpty(
      Function<NaiveWindow.Row, Object> definition) {
    return row -> row.present(VALUE).isEmpty() ? null : definition.apply(row);
  }

  /** Deals the rows out like cards, and sorts the hands. */
  private static Object tile(NaiveWindow.Row row) {
    long buckets = (Long) row.partition().get(0).get(POSITIVE);
    return LongStream.range(0, row.partition().size())
        .map(card -> card % buckets + 1)
        .sorted()
        .toArray()[row.index()];
  }

  private static Object shift(NaiveWindow.Row row) {
    long other = row.get(SMALL) instanceof Long distance ? row.index() + distance : -1;
    return other >= 0 && other < row.partition().size()
        ? row.partition().get((int) other).get(VALUE)
        : row.get(WORD);
  }

  private static Object shiftIgnoringNulls(NaiveWindow.Row row) {
    if (!(row.get(SMALL) instanceof Long distance)) {
      return row.get(WORD);
    }
    int step = Long.signum(distance);
    long passed = 0;
    for (int other = row.index() + step;
        other >= 0 && other < row.partition().size();
        other += step) {
      Object value = row.partition().get(other).get(VALUE);
      passed += value == null ? 0 : step;
      if (passed == distance) {
        return value;
      }
    }
    return row.get(WORD);
  }

  private static Object nth(List<Object> values, long n, boolean fromLast) {
    return n > values.size() ? null : values.get((int) (fromLast ? values.size() - n : n - 1));
  }

  private static BigDecimal sum(NaiveWindow.Row row) {
    return row.present(VALUE).stream().map(Table::exact).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static Object exactAverage(NaiveWindow.Row row) {
    BigDecimal count = BigDecimal.valueOf(row.present(VALUE).size());
    return Domain.narrow(sum(row).divide(count, 4, RoundingMode.HALF_UP).unscaledValue());
  }

  private static Object mixedSum(NaiveWindow.Row row) {
    List<Object> met =
        row.distinct() || row.exclusion() != Frame.Exclusion.NO_OTHERS
            ? row.present(VALUE)
            : new Table(row.partition()).values(VALUE).subList(0, Collections.max(row.frame()) + 1);
    return met.stream().anyMatch(Double.class::isInstance)
        ? (Object) sum(row).doubleValue()
        : (Object) sum(row).longValueExact();
  }

  private static Object variance(NaiveWindow.Row row, boolean sample, double power) {
    List<Object> values = row.present(VALUE);
    int divisor = values.size() - (sample ? 1 : 0);
    if (divisor <= 0) {
      return null;
    }
    double mean = sum(row).doubleValue() / values.size();
    double squares = values.stream().mapToDouble(x -> Math.pow((Double) x - mean, 2)).sum();
    return new Approximately(Math.pow(squares / divisor, power));
  }

  private static Object extreme(NaiveWindow.Row row, int column, boolean maximum) {
    return row.members(VALUE, List.of(new SortKey(VALUE, maximum, false))).stream()
        .findFirst()
        .map(best -> best.get(column))
        .orElse(null);
  }

  private static Object bits(NaiveWindow.Row row, Bitwise.Operation operation, boolean unsigned) {
    LongStream values = row.present(VALUE).stream().mapToLong(x -> ((Number) x).longValue());
    long bits =
        switch (operation) {
          case AND -> values.reduce(-1, (a, b) -> a & b);
          case OR -> values.reduce(0, (a, b) -> a | b);
          case XOR -> values.reduce(0, (a, b) -> a ^ b);
        };
    return unsigned ? Domain.narrow(new BigInteger(Long.toUnsignedString(bits))) : (Object) bits;
  }
}
