package org.dormer.benchmarks;

import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** SQL in which {@code {1..9}} is a number that changes with the round, and alike for all sides. */
record Template(String text) {
  private static final Pattern RANGE = Pattern.compile("\\{(-?\\d+)\\.\\.(-?\\d+)}");

  String withLiterals(int round) {
    return RANGE.matcher(text).replaceAll(range -> Integer.toString(draw(range, round)));
  }

  String withMarkers() {
    return RANGE.matcher(text).replaceAll("?");
  }

  List<Integer> parameters(int round) {
    return RANGE.matcher(text).results().map(range -> draw(range, round)).toList();
  }

  private static int draw(MatchResult range, int round) {
    return new SplittableRandom(round)
        .nextInt(Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2)) + 1);
  }
}
