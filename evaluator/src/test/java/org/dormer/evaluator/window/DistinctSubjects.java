package org.dormer.evaluator.window;

import static org.dormer.evaluator.window.Subject.POSITIVE;
import static org.dormer.evaluator.window.Subject.SECOND;
import static org.dormer.evaluator.window.Subject.SMALL;
import static org.dormer.evaluator.window.Subject.VALUE;
import static org.dormer.evaluator.window.Subject.X;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.function.Bitwise;
import org.dormer.evaluator.function.Concatenation;
import org.dormer.evaluator.function.ContinuousPercentile;
import org.dormer.evaluator.function.Count;
import org.dormer.evaluator.function.DiscretePercentile;
import org.dormer.evaluator.function.DistinctAggregate;
import org.dormer.evaluator.function.ExactAverage;
import org.dormer.evaluator.function.ExactSum;
import org.dormer.evaluator.function.MinMax;
import org.dormer.evaluator.function.MixedAverage;
import org.dormer.evaluator.function.MixedSum;
import org.dormer.evaluator.function.MixedTotal;
import org.dormer.evaluator.function.ModeAggregate;
import org.dormer.evaluator.function.RealAverage;
import org.dormer.evaluator.function.RealSum;
import org.dormer.evaluator.function.Regression;
import org.dormer.evaluator.function.Variance;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;

/** Each aggregate with DISTINCT: its own definition, over a frame without the duplicates. */
final class DistinctSubjects {
  private static final Set<Class<?>> BY_VALUE =
      Set.of(
          Count.class,
          ExactSum.class,
          ExactAverage.class,
          RealSum.class,
          RealAverage.class,
          MixedSum.class,
          MixedTotal.class,
          MixedAverage.class,
          Variance.class,
          Bitwise.class,
          MinMax.class,
          ContinuousPercentile.class,
          DiscretePercentile.class,
          ModeAggregate.class,
          Concatenation.class);

  private DistinctSubjects() {}

  static List<Subject> of(List<Subject> plain) {
    List<Subject> all = new ArrayList<>();
    for (Subject subject : plain) {
      WindowFunction function = subject.function();
      if (BY_VALUE.contains(function.getClass())) {
        all.add(distinct(subject, false, VALUE));
      }
      if (function instanceof Concatenation) {
        all.add(distinct(subject, true, VALUE));
        all.add(distinct(subject, true, SMALL, POSITIVE));
      }
      if (function instanceof Regression regression
          && regression.statistic() == Regression.Statistic.CORR) {
        all.add(distinct(subject, false, VALUE, SECOND));
      }
    }
    all.add(
        new Subject(
            DistinctAggregate.count(List.of(X, Scalar.column(SMALL))),
            Domain.WORDS,
            row ->
                withoutDuplicates(row, Integer::compare, VALUE, SMALL).frame().stream()
                    .filter(member -> row.partition().get(member).get(SMALL) != null)
                    .count()));
    return all;
  }

  private static Subject distinct(Subject subject, boolean keepLast, Integer... columns) {
    List<Scalar> keys =
        Stream.of(columns).map(column -> column == VALUE ? X : Scalar.column(column)).toList();
    Function<NaiveWindow.Row, Comparator<Integer>> preference =
        row -> {
          // Only a sum of 1 and 1.0 shows which of the duplicates a computing aggregate has read.
          boolean ownLast =
              subject.function() instanceof MixedSum && row.exclusion() == Frame.Exclusion.TIES;
          return Comparator.<Integer, Boolean>comparing(member -> ownLast && member == row.index())
              .thenComparing(member -> keepLast ? -member : member);
        };
    return new Subject(
        new DistinctAggregate(subject.function(), keys, keepLast),
        subject.domain(),
        row -> subject.definition().apply(withoutDuplicates(row, preference.apply(row), columns)));
  }

  private static NaiveWindow.Row withoutDuplicates(
      NaiveWindow.Row row, Comparator<Integer> preference, Integer... columns) {
    Map<List<Object>, Integer> kept =
        new TreeMap<>(Table.order(Stream.of(columns).map(SortKey::ascending).toList()));
    for (int member : row.frame()) {
      if (row.partition().get(member).get(VALUE) != null) {
        kept.merge(row.partition().get(member), member, BinaryOperator.minBy(preference));
      }
    }
    return row.keeping(new HashSet<>(kept.values())::contains);
  }
}
