package org.dormer.evaluator.window;

import static org.dormer.evaluator.window.Subject.FRACTION;
import static org.dormer.evaluator.window.Subject.POSITIVE;
import static org.dormer.evaluator.window.Subject.SMALL;
import static org.dormer.evaluator.window.Subject.VALUE;
import static org.dormer.evaluator.window.Subject.WORD;
import static org.dormer.evaluator.window.Subject.X;
import static org.dormer.evaluator.window.Subject.unlessEmpty;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.function.Concatenation;
import org.dormer.evaluator.function.ContinuousPercentile;
import org.dormer.evaluator.function.DiscretePercentile;
import org.dormer.evaluator.function.LowerPercentile;
import org.dormer.evaluator.function.ModeAggregate;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;

/** The functions that put a frame's rows into an order of their own. */
final class OrderedSubjects {
  private static final Concatenation.Brackets ARRAY = new Concatenation.Brackets("[", "]", "none");

  private OrderedSubjects() {}

  static List<Subject> all() {
    List<Subject> all = new ArrayList<>();
    Scalar fraction = Scalar.column(FRACTION);
    for (boolean descending : new boolean[] {false, true}) {
      // Equal keys with other values show which of the rows was picked.
      int column = descending ? SMALL : VALUE;
      Scalar key = descending ? Scalar.column(SMALL) : X;
      List<SortKey> byKey = List.of(new SortKey(column, descending, false));
      List<SortKey> byValue = List.of(new SortKey(VALUE, descending, false));
      all.add(
          new Subject(
              new ContinuousPercentile(X, fraction, descending),
              Domain.AMOUNTS,
              unlessEmpty(row -> continuous(row.members(VALUE, byValue), row))));
      all.add(
          new Subject(
              new DiscretePercentile(X, key, fraction, descending),
              Domain.ANYTHING,
              unlessEmpty(row -> discrete(row.members(VALUE, byKey), row))));
      all.add(
          new Subject(
              new ModeAggregate(X, key, descending),
              descending ? Domain.ANYTHING : Domain.AMOUNTS,
              unlessEmpty(row -> mode(row.members(VALUE, byKey), column))));
    }
    all.add(
        new Subject(
            new LowerPercentile(X, fraction), Domain.AMOUNTS, unlessEmpty(OrderedSubjects::lower)));
    all.add(concatenation(Concatenation.Brackets.NONE));
    all.add(concatenation(ARRAY));
    all.add(concatenation(ARRAY, new SortKey(VALUE, true, true)));
    all.add(
        concatenation(
            Concatenation.Brackets.NONE,
            new SortKey(SMALL, true, true),
            new SortKey(POSITIVE, false, false)));
    return all;
  }

  private static Subject concatenation(Concatenation.Brackets brackets, SortKey... order) {
    List<OrderKey> keys =
        Stream.of(order)
            .map(
                key ->
                    new OrderKey(
                        key.column() == VALUE ? X : Scalar.column(key.column()),
                        key.descending(),
                        key.nullsFirst()))
            .toList();
    return new Subject(
        new Concatenation(X, Scalar.column(WORD), keys, brackets, 1 << 20),
        Domain.WORDS,
        row -> join(row.members(VALUE, List.of(order)), brackets));
  }

  private static BigDecimal times(NaiveWindow.Row row, int count) {
    return BigDecimal.valueOf((Double) row.get(FRACTION)).multiply(BigDecimal.valueOf(count));
  }

  private static Object continuous(List<List<Object>> members, NaiveWindow.Row row) {
    BigDecimal place = times(row, members.size() - 1);
    BigDecimal low = Table.exact(members.get(place.intValue()).get(VALUE));
    BigDecimal high =
        Table.exact(members.get(place.setScale(0, RoundingMode.UP).intValue()).get(VALUE));
    BigDecimal share = place.remainder(BigDecimal.ONE);
    return new Subject.Approximately(low.add(high.subtract(low).multiply(share)).doubleValue());
  }

  private static Object discrete(List<List<Object>> members, NaiveWindow.Row row) {
    int place = times(row, members.size()).setScale(0, RoundingMode.UP).intValue();
    return members.get(Math.max(0, place - 1)).get(VALUE);
  }

  /** SQLite cuts off the product of two doubles. */
  private static Object lower(NaiveWindow.Row row) {
    List<List<Object>> members = row.members(VALUE, List.of(SortKey.ascending(VALUE)));
    return members.get((int) ((Double) row.get(FRACTION) * (members.size() - 1))).get(VALUE);
  }

  private static Object mode(List<List<Object>> members, int key) {
    int best = 0;
    int most = 0;
    int start = 0;
    for (int member = 0; member < members.size(); member++) {
      if (Table.compare(members.get(start).get(key), members.get(member).get(key)) != 0) {
        start = member;
      }
      if (member - start + 1 > most) {
        most = member - start + 1;
        best = start;
      }
    }
    return members.get(best).get(VALUE);
  }

  private static Object join(List<List<Object>> members, Concatenation.Brackets brackets) {
    StringBuilder text = new StringBuilder(brackets.opening());
    for (int member = 0; member < members.size(); member++) {
      text.append(member == 0 ? "" : Objects.toString(members.get(member).get(WORD), ""));
      text.append(members.get(member).get(VALUE));
    }
    return members.isEmpty() ? brackets.empty() : text + brackets.closing();
  }
}
