package org.dormer.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line of {@code scripts/benchmark}. */
@Command(
    name = "scripts/benchmark",
    description = "Times window queries through Dormer and on a modern engine, taking turns.",
    showDefaultValues = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Benchmark implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(description = "sqlite, or mariadb as started by scripts/databases.")
  Engine engine;

  @Option(names = "--rows", paramLabel = "N", description = "Rows in the table.")
  int rows = 1_000_000;

  @Option(names = "--rounds", paramLabel = "N", description = "Timed runs, after one to warm up.")
  int rounds = 3;

  @Option(names = "--only", paramLabel = "REGEX", description = "Matches whole query names.")
  Pattern only = Pattern.compile(".*");

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true);
  }

  @Override
  public Integer call() throws SQLException, IOException {
    if (rows < 1 || rounds < 1) {
      throw new ParameterException(spec.commandLine(), "--rows and --rounds must be at least 1.");
    }
    List<Query> all = Workload.of(engine);
    List<Query> queries =
        all.stream().filter(query -> only.matcher(query.name()).matches()).toList();
    if (queries.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(), "--only matches none of " + all.stream().map(Query::name).toList());
    }
    PrintWriter out = spec.commandLine().getOut();
    try (Sides sides = engine.open()) {
      out.printf("%,d rows; medians of %d rounds; %s%n%n", rows, rounds, sides.describe());
      Orders.create(sides.plain(), rows);
      Report report = new Report(out);
      report.printHeader();
      for (Query query : queries) {
        report.print(query.name(), Timing.measure(sides, query, rounds));
      }
      report.printGeometricMean();
    }
    return ExitCode.OK;
  }
}
