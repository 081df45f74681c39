package org.dormer.rewriter.dialect.standard;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dormer.rewriter.dialect.Interval;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** Reads the amount of an INTERVAL, such as the {@code '1 12:30'} of DAY TO MINUTE. */
final class IntervalFields {
  private static final List<String> CALENDAR = List.of("YEAR", "MONTH");
  private static final List<String> CLOCK = List.of("DAY", "HOUR", "MINUTE", "SECOND");

  /** In months or in seconds. */
  private static final Map<String, Integer> LENGTHS =
      Map.of(
          "YEAR", 12, "QUARTER", 3, "MONTH", 1, "WEEK", 604_800, "DAY", 86_400, "HOUR", 3_600,
          "MINUTE", 60, "SECOND", 1);

  private IntervalFields() {}

  /** In months or in nanoseconds. Empty if the amount is negative or does not suit the unit. */
  static Optional<BigDecimal> length(String amount, Expr interval) {
    List<String> units = units(interval);
    String[] fields = amount.split("[-: ]", -1);
    if (fields.length != units.size()) {
      return Optional.empty();
    }
    BigDecimal length = BigDecimal.ZERO;
    for (int i = 0; i < fields.length; i++) {
      if (!fields[i].matches(units.get(i).equals("SECOND") ? "\\d+(\\.\\d*)?" : "\\d+")) {
        return Optional.empty();
      }
      length =
          length.add(
              new BigDecimal(fields[i])
                  .multiply(BigDecimal.valueOf(requireNonNull(LENGTHS.get(units.get(i))))));
    }
    return Optional.of(
        Interval.isInMonths(interval)
            ? length
            : length.multiply(BigDecimal.valueOf(EpochNanos.PER_SECOND)));
  }

  private static List<String> units(Expr interval) {
    List<String> ends = List.of(interval.name().split("_", 2));
    List<String> all = Interval.isInMonths(interval) ? CALENDAR : CLOCK;
    int first = all.indexOf(ends.get(0));
    int last = all.indexOf(ends.get(ends.size() - 1));
    if (first >= 0 && first <= last) {
      return all.subList(first, last + 1);
    } else if (LENGTHS.containsKey(interval.name())) {
      return ends;
    }
    throw interval
        .span()
        .error(Problem.UNSUPPORTED, "An INTERVAL cannot be counted in " + interval.name());
  }
}
