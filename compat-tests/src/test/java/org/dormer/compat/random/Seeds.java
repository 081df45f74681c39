package org.dormer.compat.random;

import java.util.List;
import java.util.stream.LongStream;

/**
 * The seeds of a run. {@code -Drandom.seed} is the first, or {@code fresh} for one from the clock;
 * {@code -Drandom.seeds} is their number. So {@code -Drandom.seed=N -Drandom.seeds=1} repeats a
 * failure.
 */
final class Seeds {
  private static final String FIRST = System.getProperty("random.seed", "1");
  private static final long FRESH = System.currentTimeMillis();

  private Seeds() {}

  /** Takes their usual number, and that for {@code -Drandom.long}. */
  static List<Long> of(int few, int many) {
    long first = FIRST.equals("fresh") ? FRESH : Long.parseLong(FIRST);
    int count =
        Integer.getInteger("random.seeds", System.getProperty("random.long") == null ? few : many);
    return LongStream.range(first, first + count).boxed().toList();
  }
}
