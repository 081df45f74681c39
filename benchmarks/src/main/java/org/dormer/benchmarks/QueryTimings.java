package org.dormer.benchmarks;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The measurements of all sides for one query. */
record QueryTimings(String query, Side reference, Map<Side, Measurement> outcomes) {
  /** The geometric mean, over the results in which the side has a speed. */
  static OptionalDouble meanSpeed(List<QueryTimings> results, Side side) {
    OptionalDouble mean =
        results.stream().flatMapToDouble(r -> r.speed(side).stream()).map(Math::log).average();
    return mean.stream().map(Math::exp).findAny();
  }

  long rows() {
    return outcomes.values().stream().mapToLong(Measurement::rows).max().orElse(0);
  }

  /** How many times as fast as the reference the side was, if both finished and agreed. */
  OptionalDouble speed(Side side) {
    Measurement base = outcomes.get(reference);
    Measurement own = outcomes.get(side);
    return base != null && own != null && base.isFinished() && own.isFinished()
        ? OptionalDouble.of(base.millis() / own.millis())
        : OptionalDouble.empty();
  }

  /** The other peers' faults are findings. One of Dormer or the reference spoils the run. */
  boolean isSound() {
    return outcomes.entrySet().stream()
        .filter(entry -> entry.getKey().isDormer() || entry.getKey() == reference)
        .noneMatch(entry -> entry.getValue().isFault());
  }
}
