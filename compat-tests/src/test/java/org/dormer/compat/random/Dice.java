package org.dormer.compat.random;

import java.util.Collection;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All the randomness of one seed. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  /** Both ends are possible. */
  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  <T> T pick(Collection<T> choices) {
    return List.copyOf(choices).get(random.nextInt(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  <T> List<T> several(int fewest, int most, Supplier<T> supplier) {
    return Stream.generate(supplier).limit(between(fewest, most)).toList();
  }
}
