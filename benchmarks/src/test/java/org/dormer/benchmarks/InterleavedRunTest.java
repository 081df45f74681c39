package org.dormer.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.benchmarks.Measurement.Verdict.FAILED;
import static org.dormer.benchmarks.Measurement.Verdict.FINISHED;
import static org.dormer.benchmarks.Measurement.Verdict.OVER_LIMIT;
import static org.dormer.benchmarks.Measurement.Verdict.WRONG;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dormer.benchmarks.Measurement.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class InterleavedRunTest {
  private static final Duration AMPLE = Duration.ofSeconds(30);

  @Test
  void rowOrderIsIgnoredButNotWhichRowHasAValue() throws SQLException {
    assertThat(
            race(
                AMPLE,
                Set.of(),
                "VALUES (1, 10), (2, 20)",
                "VALUES (2, 20), (1, 10)",
                "VALUES (1, 20), (2, 10)",
                "VALUES (1, 10)"))
        .containsExactly(FINISHED, FINISHED, WRONG, WRONG);
  }

  @Test
  void rowOrderCountsInAnOrderedQuery() throws SQLException {
    assertThat(race(AMPLE, Set.of("ordered"), "VALUES (1), (2)", "VALUES (2), (1)"))
        .containsExactly(FINISHED, WRONG);
  }

  @Test
  void nullIsNotZeroAndCaseCounts() throws SQLException {
    assertThat(
            race(
                AMPLE,
                Set.of(),
                "VALUES (1, 5, 'a'), (2, 0, 'b')",
                "VALUES (1, 5, 'a'), (2, NULL, 'b')",
                "VALUES (1, 5, 'a'), (2, 0, 'B')"))
        .containsExactly(FINISHED, WRONG, WRONG);
  }

  @Test
  void oneRankOffInALargeResultIsWrongButRoundingIsNot() throws SQLException {
    String select = "SELECT n, %s FROM range(100000) t(n)";
    assertThat(
            race(
                AMPLE,
                Set.of(),
                select.formatted("n"),
                select.formatted("n / 7 * 7"),
                select.formatted("n + CAST(n = 777 AS INTEGER)")))
        .containsExactly(FINISHED, FINISHED, WRONG);
  }

  @Test
  void allSidesGetTheSameNumberInARound() throws SQLException {
    assertThat(race(AMPLE, Set.of(), "SELECT {1..9999}", "SELECT 0 + {1..9999}", "SELECT 1"))
        .containsExactly(FINISHED, FINISHED, WRONG);
  }

  @Test
  void anErrorEndsOnlyItsOwnSide() throws SQLException {
    assertThat(race(AMPLE, Set.of(), "SELECT 1", "SELECT missing", "SELECT 1"))
        .containsExactly(FINISHED, FAILED, FINISHED);
  }

  @Test
  void anEndlessQueryIsCancelled() throws SQLException {
    String endless = "SELECT MAX(hash(n)) FROM range(9000000000000000) t(n)";
    assertThat(race(Duration.ofSeconds(1), Set.of(), endless)).containsExactly(OVER_LIMIT);
  }

  private static List<Verdict> race(Duration limit, Set<String> tags, String... texts)
      throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      Map<Integer, Candidate> candidates = new LinkedHashMap<>();
      for (String sql : texts) {
        BenchmarkQuery query = new BenchmarkQuery("test", tags, Map.of(BenchmarkQuery.ITSELF, sql));
        candidates.put(candidates.size(), new SqlCandidate(connection, query));
      }
      return new InterleavedRun(0, 2, limit)
          .run(candidates, BenchmarkQuery.TOLERANCE).values().stream()
              .map(Measurement::verdict)
              .toList();
    }
  }
}
