package org.dormer.evaluator.window;

import static org.dormer.evaluator.window.Subject.POSITIVE;
import static org.dormer.evaluator.window.Subject.SECOND;
import static org.dormer.evaluator.window.Subject.SMALL;
import static org.dormer.evaluator.window.Subject.VALUE;
import static org.dormer.evaluator.window.Subject.X;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
import org.dormer.evaluator.function.Extreme;
import org.dormer.evaluator.function.MixedAverage;
import org.dormer.evaluator.function.MixedSum;
import org.dormer.evaluator.function.MixedTotal;
import org.dormer.evaluator.function.Mode;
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
          Extreme.class,
          ContinuousPercentile.class,
          DiscretePercentile.class,
          Mode.class,
          Concatenation.class);

  private DistinctSubjects() {}

  static List<Subject> of(List<Subject> plain) {
    List<Subject> all = new ArrayList<>();
    for (Subject subject : plain) {
      WindowFunction function = subject.function();
      if (BY_VALUE.contains(function.getClass())) {
        all.add(distinct(subject, false, VALUE));
      }
      if (function instanceof Concatenation || function instanceof MixedSum) {
        all.add(distinct(subject, true, VALUE));
      }
      if (function instanceof Concatenation) {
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
                withoutDuplicates(row, false, VALUE, SMALL).frame().stream()
                    .filter(member -> row.partition().get(member).get(SMALL) != null)
                    .count()));
    return all;
  }

  private static Subject distinct(Subject subject, boolean keepLast, Integer... columns) {
    List<Scalar> keys =
        Stream.of(columns).map(column -> column == VALUE ? X : Scalar.column(column)).toList();
    return new Subject(
        new DistinctAggregate(subject.function(), keys, keepLast),
        subject.domain(),
        row -> subject.definition().apply(withoutDuplicates(row, keepLast, columns)));
  }

  private static NaiveWindow.Row withoutDuplicates(
      NaiveWindow.Row row, boolean keepLast, Integer... columns) {
    Map<List<Object>, Integer> kept =
        new TreeMap<>(Table.order(Stream.of(columns).map(SortKey::ascending).toList()));
    for (int member : row.frame()) {
      if (row.partition().get(member).get(VALUE) != null) {
        kept.merge(row.partition().get(member), member, keepLast ? Math::max : Math::min);
      }
    }
    return row.keeping(new HashSet<>(kept.values())::contains);
  }
}
