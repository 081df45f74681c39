package org.dormer.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Keeps each suite runnable and its answers right. It asserts nothing about speed. */
@Timeout(300)
class BenchmarkIT {
  private final StringWriter output = new StringWriter();

  @Test
  void wideOnSqlite() {
    assertThat(runOnce("sqlite wide --rows 300"))
        .contains("row-number", "extra-mode", "write-delete", "geometric mean");
  }

  @Test
  void wideOnMariaDb() {
    Server.MARIADB.require();
    assertThat(runOnce("mariadb wide --rows 300 --sides driver"))
        .contains("row-number", "extra-mode", "write-delete", "geometric mean");
  }

  @Test
  void peersAgreeExceptCalcitesBuckets(@TempDir Path directory) throws Exception {
    Server.MARIADB.require();
    Path chart = directory.resolve("chart.svg");
    String report = runOnce("mariadb peers --rows 300 --chart " + chart);
    assertThat(report.lines().filter(line -> line.contains("]: ")))
        .containsExactly("quartiles [calcite]: other values in columns [2]");
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(chart.toFile())
                .getDocumentElement()
                .getTextContent())
        .contains("Dormer's driver", "User variables", "on 9 of 10 queries");
  }

  @Test
  void everyTpcdsQueryHasRowsToCompare() {
    assertThat(runOnce("sqlite tpcds --sides driver").lines())
        .filteredOn(line -> line.matches("q\\d+ +[1-9].*"))
        .hasSize(15);
  }

  @Test
  void everyTargetGetsAFigure() {
    assertThat(runOnce("sqlite targets --rows 300 --sides driver").lines())
        .filteredOn(line -> line.endsWith(" met") || line.endsWith(" missed"))
        .hasSize(14);
  }

  @Test
  void aPatternThatMatchesNothingListsTheQueries() {
    assertThat(run("sqlite --only nothing")).isEqualTo(2);
    assertThat(output.toString()).contains("running-sum");
  }

  private String runOnce(String arguments) {
    assertThat(run(arguments + " --rounds 1 --warm-ups 0")).as("%s", output).isZero();
    return output.toString();
  }

  private int run(String arguments) {
    PrintWriter writer = new PrintWriter(output);
    return Benchmark.commandLine().setOut(writer).setErr(writer).execute(arguments.split(" "));
  }
}
