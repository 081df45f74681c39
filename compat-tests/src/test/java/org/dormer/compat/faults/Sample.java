package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** How much of the whole a run covers. */
final class Sample {
  static final boolean ALL = Boolean.getBoolean("faults.all");
  private static final long SEED = Long.getLong("faults.seed", 1);

  private Sample() {}

  /**
   * Some of the numbers from 1 to {@code steps}, or all of them in a long run. Each purpose has its
   * own.
   */
  static List<Integer> of(String purpose, int steps, int quick) {
    assertThat(steps).as("steps to fail at").isPositive();
    List<Integer> all = new ArrayList<>(IntStream.rangeClosed(1, steps).boxed().toList());
    Collections.shuffle(all, new Random(SEED * purpose.hashCode()));
    return ALL ? all : all.subList(0, Math.min(quick, steps));
  }
}
