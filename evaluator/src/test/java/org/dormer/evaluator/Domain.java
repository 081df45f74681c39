package org.dormer.evaluator;

import java.math.BigInteger;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;

/** Kinds of columns, with many ties and the values at which representations change. */
public enum Domain {
  NULLS(random -> null),
  FEW_INTEGERS(random -> (long) random.nextInt(-2, 3)),
  INTEGERS(random -> (long) random.nextInt(-100, 100)),
  LONGS(
      random ->
          random.nextBoolean()
              ? random.nextLong()
              : pick(random, Long.MIN_VALUE, Long.MAX_VALUE, 0L, 1L << 53) + random.nextInt(-2, 3)),
  WIDES(
      random ->
          narrow(
              BigInteger.valueOf(random.nextInt(-2, 3))
                  .shiftLeft(pick(random, 0, 62, 63, 64, 71, 130))
                  .add(BigInteger.valueOf(random.nextInt(-2, 3))))),
  /** Sums of these are exact in any order. */
  QUARTERS(random -> random.nextInt(-400, 400) / 4.0),
  FEW_REALS(random -> random.nextInt(-3, 4) / 2.0),
  /** Equal numbers in both of their forms. */
  FEW_AMOUNTS(random -> pick(random, FEW_INTEGERS, FEW_INTEGERS, FEW_REALS).next(random)),
  REALS(
      random ->
          random.nextBoolean()
              ? random.nextGaussian()
              : pick(
                  random,
                  0.0,
                  -0.0,
                  0x1p53,
                  0x1p63,
                  -0x1p63,
                  0x1p64,
                  1e300,
                  Math.nextUp(1.0),
                  1.0)),
  AMOUNTS(random -> random.nextInt(8) == 0 ? QUARTERS.next(random) : INTEGERS.next(random)),
  NUMBERS(
      random ->
          random.nextInt(20) == 0
              ? pick(random, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)
              : pick(random, FEW_INTEGERS, LONGS, WIDES, REALS).next(random)),
  WORDS(random -> pick(random, "", "a", "a\0", "b", "é", "region-1", "region-10", "region-2")),
  PATHS(random -> "/a/rather/long/common/prefix/" + letters(random, "abя", 3)),
  STAIRS(random -> "a".repeat(random.nextInt(400)) + letters(random, "ab", 1)),
  TEXTS(random -> letters(random, "\0aя", 20)),
  BLOBS(random -> new Table.Blob(letters(random, "\0\u007f\u0080ÿ", 9))),
  ANYTHING(random -> pick(random, AMOUNTS, NUMBERS, WORDS, PATHS, BLOBS).next(random));

  @SuppressWarnings("ImmutableEnumChecker") // The generators are stateless.
  private final Function<Random, Object> generator;

  Domain(Function<Random, Object> generator) {
    this.generator = generator;
  }

  public Object next(Random random) {
    return generator.apply(random);
  }

  /** A source of values of which none, a few or most are NULL. */
  public Supplier<Object> column(Random random) {
    double nulls = pick(random, 0.0, 0.0, 0.1, 0.1, 0.9);
    return () -> random.nextDouble() < nulls ? null : next(random);
  }

  @SafeVarargs
  public static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** An integer in the one form that a vector gives it. */
  public static Object narrow(BigInteger value) {
    return value.bitLength() < Long.SIZE ? (Object) value.longValue() : value;
  }

  private static String letters(Random random, String alphabet, int maxLength) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(maxLength + 1); left > 0; left--) {
      text.append(alphabet.charAt(random.nextInt(alphabet.length())));
    }
    return text.toString();
  }
}
