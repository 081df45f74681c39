package org.dormer.benchmarks;

import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.dormer.benchmarks.Measurement.Verdict;

/**
 * Candidates take turns, so that a busy moment on the machine does not fall on one alone. In each
 * round the first answer is taken as right. A candidate that fails or exceeds the limit drops out.
 */
record InterleavedRun(int warmUps, int rounds, Duration limit) {
  /** Closes the candidates. The outcomes are in their order. */
  <K> Map<K, Measurement> run(Map<K, Candidate> candidates, double tolerance) throws SQLException {
    Map<K, Lane> lanes = new LinkedHashMap<>();
    candidates.forEach(
        (key, candidate) -> lanes.put(key, new Lane(candidate, new Stopwatch(limit))));
    for (int round = 0; round < warmUps + rounds; round++) {
      Optional<ResultChecksum> expected = Optional.empty();
      for (Lane lane : lanes.values()) {
        Optional<ResultChecksum> answer = lane.run(round);
        if (expected.isEmpty()) {
          expected = answer;
        } else if (answer.isPresent()) {
          lane.noteDifference(answer.get().differenceFrom(expected.get(), tolerance));
        }
      }
    }
    for (Candidate candidate : candidates.values()) {
      candidate.close();
    }
    Map<K, Measurement> outcomes = new LinkedHashMap<>();
    lanes.forEach((key, lane) -> outcomes.put(key, lane.outcome(this)));
    return outcomes;
  }

  private static final class Lane {
    private final Candidate candidate;
    private final Stopwatch watch;
    private Verdict verdict = Verdict.FINISHED;
    private String detail = "";
    private boolean droppedOut;
    private long rows;

    Lane(Candidate candidate, Stopwatch watch) {
      this.candidate = candidate;
      this.watch = watch;
    }

    Optional<ResultChecksum> run(int round) {
      if (droppedOut) {
        return Optional.empty();
      }
      Optional<ResultChecksum> answer = Optional.empty();
      try {
        answer = candidate.run(round, watch);
        rows = answer.map(ResultChecksum::rows).orElse(0L);
      } catch (Exception e) {
        droppedOut = true;
        if (!watch.isOverLimit()) {
          note(Verdict.FAILED, e.toString());
        }
      }
      droppedOut |= watch.isOverLimit();
      return answer;
    }

    void noteDifference(String difference) {
      if (!difference.isEmpty()) {
        note(Verdict.WRONG, difference);
      }
    }

    Measurement outcome(InterleavedRun race) {
      if (verdict == Verdict.FINISHED && droppedOut) {
        return new Measurement(Verdict.OVER_LIMIT, (double) race.limit.toMillis(), rows, detail);
      }
      return new Measurement(
          verdict, droppedOut ? Double.NaN : watch.median(race.rounds), rows, detail);
    }

    /** The first fault stands. */
    private void note(Verdict fault, String description) {
      if (verdict == Verdict.FINISHED) {
        verdict = fault;
        detail = description;
      }
    }
  }
}
