package org.dormer.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Keeps the benchmark runnable. It asserts nothing about speed. */
@Timeout(300)
class BenchmarkIT {
  private static final String ONCE = " --rounds 1 --warm-ups 0";

  private final StringWriter output = new StringWriter();

  @Test
  void sidesAgreeOnTheWideSuite() {
    assertThat(run("sqlite --rows 300 --only (?!extra-).*" + ONCE)).as("%s", output).isZero();
    assertThat(output.toString()).contains("row-number", "write-delete", "geometric mean");
  }

  @Test
  void aPatternThatMatchesNothingListsTheQueries() {
    assertThat(run("sqlite --only nothing")).isEqualTo(2);
    assertThat(output.toString()).contains("running-sum");
  }

  private int run(String arguments) {
    PrintWriter writer = new PrintWriter(output);
    return Benchmark.commandLine().setOut(writer).setErr(writer).execute(arguments.split(" "));
  }
}
