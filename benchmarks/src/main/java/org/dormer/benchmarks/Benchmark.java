package org.dormer.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line of {@code scripts/benchmark}. */
@Command(
    name = "scripts/benchmark",
    description = "Times window queries through Dormer and its peers, taking turns.",
    showDefaultValues = true,
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Benchmark implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(index = "0", description = "sqlite, or mariadb or mysql from scripts/databases.")
  EnginePair engine;

  @Parameters(
      index = "1",
      arity = "0..1",
      description = "wide, application, peers, tpcds or targets.")
  Suite suite = Suite.WIDE;

  @Option(names = "--rows", paramLabel = "N", description = "Rows in the largest tables.")
  int rows = 1_000_000;

  @Option(names = "--scale", paramLabel = "FACTOR", description = "The size for tpcds.")
  double scale = 0.01;

  @Option(names = "--rounds", paramLabel = "N", description = "Timed runs.")
  int rounds = 3;

  @Option(names = "--warm-ups", paramLabel = "N", description = "Runs before the timed ones.")
  int warmUps = 1;

  @Option(names = "--only", paramLabel = "REGEX", description = "Matches whole query names.")
  Pattern only = Pattern.compile(".*");

  @Option(
      names = "--sides",
      split = ",",
      paramLabel = "SIDE",
      showDefaultValue = Visibility.NEVER,
      description = "In place of the suite's own: ${COMPLETION-CANDIDATES}.")
  Set<Side> chosen = EnumSet.noneOf(Side.class);

  @Option(names = "--limit", paramLabel = "SECONDS", description = "A slower side drops out.")
  int limit = 60;

  @Option(names = "--chart", paramLabel = "FILE", description = "Write the means as an SVG.")
  @Nullable Path chart;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true);
  }

  @Override
  public Integer call() throws Exception {
    if (rows < 1 || rounds < 1 || limit < 1 || warmUps < 0) {
      throw misuse("--rows, --rounds and --limit must be at least 1, and --warm-ups at least 0.");
    }
    if (!(scale >= 0.01)) {
      throw misuse("--scale must be at least 0.01, below which the tables do not shrink.");
    }
    if (chart != null && suite == Suite.TARGETS) {
      throw misuse("The suite targets has no chart.");
    }
    List<BenchmarkQuery> all = suite.queries(engine);
    List<BenchmarkQuery> queries =
        all.stream().filter(q -> only.matcher(q.name()).matches()).toList();
    if (queries.isEmpty()) {
      throw misuse("--only matches none of " + all.stream().map(BenchmarkQuery::name).toList());
    }
    boolean tpcds = suite == Suite.TPCDS;
    Dataset database = tpcds ? Tpcds.database(engine, scale) : Shop.database(engine, rows);
    List<GeneratedTable> tables = tpcds ? Tpcds.tables(scale) : Shop.tables(engine, rows);
    database.provide(queries.stream().flatMap(q -> q.tables(tables).stream()).distinct().toList());
    String size = tpcds ? "scale factor " + scale : String.format(Locale.ROOT, "%,d rows", rows);
    PrintWriter out = spec.commandLine().getOut();
    out.printf("%s; medians of %d rounds; %s%n", size, rounds, database.describe());
    InterleavedRun race = new InterleavedRun(warmUps, rounds, Duration.ofSeconds(limit));
    Set<Side> wanted = chosen.isEmpty() ? suite.sides() : chosen;
    try (Sides sides = new Sides(database, tables)) {
      if (suite == Suite.TARGETS) {
        return status(new Targets(race, sides, database, rows, out).run(queries, wanted));
      }
      List<QueryTimings> results = compare(race, sides, queries, wanted);
      if (chart != null) {
        String title = "Times as fast as native windows: %s, %s".formatted(engine.title(), size);
        Files.writeString(chart, Chart.svg(title, results));
      }
      return status(results.stream().allMatch(QueryTimings::isSound));
    }
  }

  private List<QueryTimings> compare(
      InterleavedRun race, Sides sides, List<BenchmarkQuery> queries, Set<Side> wanted)
      throws SQLException, IOException {
    Set<Side> shown = EnumSet.noneOf(Side.class);
    queries.forEach(query -> shown.addAll(sides.able(query, wanted)));
    Report report = new Report(spec.commandLine().getOut(), List.copyOf(shown));
    report.printHeader();
    List<QueryTimings> results = new ArrayList<>();
    for (BenchmarkQuery query : queries) {
      Map<Side, Measurement> outcomes = race.run(sides.enter(query, wanted), query.tolerance());
      QueryTimings result = new QueryTimings(query.name(), sides.reference(query), outcomes);
      results.add(result);
      report.print(result);
    }
    report.printSummary(results);
    return results;
  }

  private static int status(boolean sound) {
    return sound ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private ParameterException misuse(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
