package org.dormer.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps the benchmark runnable. It asserts nothing about speed. */
class BenchmarkIT {
  private final StringWriter output = new StringWriter();

  @Test
  void sidesAgreeOnEveryQuery() {
    assertThat(run("sqlite", "--rows", "3000", "--rounds", "1")).as("%s", output).isZero();
    assertThat(output.toString())
        .contains(Workload.of(Engine.SQLITE).stream().map(Query::name).toList())
        .contains("geometric mean");
  }

  @Test
  void aPatternThatMatchesNothingListsTheQueries() {
    assertThat(run("sqlite", "--only", "nothing")).isEqualTo(2);
    assertThat(output.toString()).contains("running-sum");
  }

  @Test
  void digestsIgnoreRowOrderButNotWhichRowHasAValue() throws SQLException, IOException {
    try (Sides sides = Engine.SQLITE.open()) {
      Digest digest = digest(sides, "VALUES (1, 10), (2, 20)");
      assertThat(digest.agreesWith(digest(sides, "VALUES (2, 20), (1, 10)"))).isTrue();
      assertThat(digest.agreesWith(digest(sides, "VALUES (1, 20), (2, 10)"))).isFalse();
    }
  }

  private static Digest digest(Sides sides, String sql) throws SQLException {
    return Digest.read(sides.modern(), sql, List.of());
  }

  private int run(String... arguments) {
    PrintWriter writer = new PrintWriter(output);
    return Benchmark.commandLine().setOut(writer).setErr(writer).execute(arguments);
  }
}
