package org.dormer.benchmarks;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.dormer.benchmarks.Outcome.Verdict;

/**
 * Entrants take turns, so that a busy moment on the machine does not fall on one alone. In each
 * round the first answer is taken as right. An entrant that fails or exceeds the limit drops out.
 */
record Race(int warmUps, int rounds, Duration limit) {
  /** Closes the entrants. The outcomes are in their order. */
  <K> Map<K, Outcome> run(Map<K, Entrant> entrants, double tolerance) throws SQLException {
    Map<K, Stopwatch> watches = new LinkedHashMap<>();
    entrants.keySet().forEach(key -> watches.put(key, new Stopwatch(limit)));
    Map<K, Outcome> dropped = new HashMap<>();
    Map<K, String> differences = new HashMap<>();
    for (int round = 0; round < warmUps + rounds; round++) {
      Optional<Digest> expected = Optional.empty();
      for (Map.Entry<K, Entrant> entry : entrants.entrySet()) {
        K key = entry.getKey();
        Stopwatch watch = watches.get(key);
        if (watch == null || dropped.containsKey(key)) {
          continue;
        }
        try {
          Optional<Digest> answer = entry.getValue().run(round, watch);
          if (expected.isEmpty()) {
            expected = answer;
          } else if (answer.isPresent()) {
            String difference = answer.get().differenceFrom(expected.get(), tolerance);
            if (!difference.isEmpty()) {
              differences.putIfAbsent(key, difference);
            }
          }
        } catch (Exception e) {
          dropped.put(key, new Outcome(Verdict.FAILED, Double.NaN, e.toString()));
        }
        if (watch.isOverLimit()) {
          dropped.put(key, new Outcome(Verdict.OVER_LIMIT, (double) limit.toMillis(), ""));
        }
      }
    }
    for (Entrant entrant : entrants.values()) {
      entrant.close();
    }
    Map<K, Outcome> outcomes = new LinkedHashMap<>();
    watches.forEach(
        (key, watch) -> {
          String difference = differences.getOrDefault(key, "");
          Verdict verdict = difference.isEmpty() ? Verdict.FINISHED : Verdict.WRONG;
          Outcome early = dropped.get(key);
          outcomes.put(
              key, early != null ? early : new Outcome(verdict, watch.median(rounds), difference));
        });
    return outcomes;
  }
}
