package org.dormer.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.dormer.cli.output.CsvPrinter;
import org.dormer.cli.output.JsonLinesPrinter;
import org.dormer.cli.output.LineBuffer;
import org.dormer.cli.output.Printer;
import org.dormer.cli.output.TablePrinter;
import org.dormer.cli.query.ScriptRunner.OnError;
import org.dormer.cli.query.StandardStreams.Standard;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code dormer query}. */
@Command(
    name = "query",
    description = "Run SQL on any JDBC database, with window functions.",
    customSynopsis = "dormer query [OPTION...] --url URL [SQL... | --file FILE...]",
    sortOptions = false,
    usageHelpWidth = 100,
    footer = {
      "",
      ConnectionOptions.FOOTER,
      "",
      "Exit status: 1 if a statement fails, 2 for wrong arguments or a file that cannot be read, "
          + "3 without a connection, 130 after Ctrl-C, 141 if the output's reader has gone."
    })
public final class QueryCommand implements Callable<Integer> {
  private static final String STANDARD_INPUT = "-";

  @Parameters(
      paramLabel = "SQL",
      description = "Statements, with semicolons between. Without any, standard input is read.")
  List<String> arguments = new ArrayList<>();

  @Mixin ConnectionOptions connectionOptions = new ConnectionOptions();

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Read SQL from a file, or from standard input for -. It may be repeated.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "That of files and standard input [UTF-8]. The output is always UTF-8.")
  Charset encoding = UTF_8;

  @Option(names = "--format", paramLabel = "NAME", description = "table, csv or jsonl [table].")
  String format = "table";

  @Option(names = "--no-header", description = "Leave out the labels of a table or of CSV.")
  boolean noHeader;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "What stands for NULL [NULL in a table, nothing in CSV].")
  @Nullable String nullText;

  @Option(
      names = "--verbatim",
      description = "In CSV, put no ' before text that a spreadsheet would run as a formula.")
  boolean verbatim;

  @Option(
      names = {"-1", "--single-transaction"},
      description = "Commit only if every statement succeeds.")
  boolean singleTransaction;

  @Option(names = "--force", description = "Go on after a statement fails.")
  boolean force;

  @Option(
      names = {"-v", "--verbose"},
      description = "Report counts, times and warnings on standard error, as on a terminal.")
  boolean verbose;

  @Option(
      names = {"-q", "--quiet"},
      description = "Report only errors, even on a terminal.")
  boolean quiet;

  private final StandardStreams streams;

  public QueryCommand() {
    this(StandardStreams.ofProcess());
  }

  public QueryCommand(StandardStreams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    try {
      return run(connectionOptions.takeUrl(arguments)) ? ExitCode.OK : CommandFailure.STATEMENT;
    } catch (CommandFailure failure) {
      return failure.report(streams);
    } catch (SQLException e) {
      return new CommandFailure(CommandFailure.STATEMENT, CommandFailure.describe(e))
          .report(streams);
    }
  }

  private boolean run(List<String> statements) throws CommandFailure, SQLException {
    if (force && singleTransaction) {
      throw connectionOptions.mistake("Use --force or --single-transaction, not both.");
    }
    boolean typed = statements.isEmpty() && files.isEmpty() && isTerminal(Standard.INPUT);
    boolean watched = !quiet && isTerminal(Standard.ERROR);
    OnError onError =
        singleTransaction ? OnError.ROLL_BACK : force || typed ? OnError.CONTINUE : OnError.STOP;
    try (Progress progress = new Progress(streams, watched)) {
      Printer printer = printer(new LineBuffer(progress::write));
      List<SqlSource> sources = sources(statements);
      try (Connection connection = connectionOptions.target(streams).connect();
          CancelOnSignal interruption = new CancelOnSignal()) {
        if (typed && watched) {
          progress.say("End each statement with a semicolon, and the input with Ctrl-D.");
        }
        StatementRunner runner =
            new StatementRunner(connection, printer, progress, interruption, verbose || watched);
        return new ScriptRunner(connection, runner, progress, interruption).run(sources, onError);
      }
    }
  }

  private boolean isTerminal(Standard stream) {
    return streams.terminals().test(stream);
  }

  private Printer printer(LineBuffer out) {
    return switch (format.toLowerCase(Locale.ROOT)) {
      case "table" -> new TablePrinter(out, !noHeader, requireNonNullElse(nullText, "NULL"));
      case "csv" -> new CsvPrinter(out, !noHeader, requireNonNullElse(nullText, ""), verbatim);
      case "jsonl" -> new JsonLinesPrinter(out);
      default -> throw connectionOptions.mistake("--format must be table, csv or jsonl.");
    };
  }

  /** All files are opened first, so that a mistyped name is found before any statement has run. */
  private List<SqlSource> sources(List<String> statements) throws CommandFailure {
    if (!statements.isEmpty() && !files.isEmpty()) {
      throw connectionOptions.mistake("Give SQL as arguments or with --file, not both.");
    }
    List<SqlSource> sources = new ArrayList<>();
    for (String sql : statements) {
      sources.add(sql.equals(STANDARD_INPUT) ? standardInput() : SqlSource.argument(sql));
    }
    for (String file : files) {
      sources.add(file.equals(STANDARD_INPUT) ? standardInput() : SqlSource.file(file, encoding));
    }
    return sources.isEmpty() ? List.of(standardInput()) : sources;
  }

  private SqlSource standardInput() {
    return SqlSource.stream("stdin", streams.in(), encoding);
  }
}
