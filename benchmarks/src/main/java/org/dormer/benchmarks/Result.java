package org.dormer.benchmarks;

import java.util.Map;
import java.util.OptionalDouble;

/** How the sides fared on one query. */
record Result(String query, Side reference, Map<Side, Outcome> outcomes) {
  /** How many times as fast as the reference the side was, if both finished and agreed. */
  OptionalDouble speed(Side side) {
    Outcome base = outcomes.get(reference);
    Outcome own = outcomes.get(side);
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
