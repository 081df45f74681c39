package org.dormer.cli.query;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.dormer.cli.output.FormattedValue;
import org.dormer.cli.output.LineBuffer;
import org.dormer.cli.output.Printer;
import org.dormer.cli.output.TablePrinter;
import org.dormer.cli.output.TerminalText;
import org.dormer.driver.Coverage;
import org.dormer.evaluator.spill.SpillDisk;
import org.dormer.rewriter.session.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code dormer check}. It tries each feature, so that it reports facts and not expectations. */
@Command(
    name = "check",
    description = "Report what a database lacks, and what Dormer will do there. Changes nothing.",
    customSynopsis = "dormer check [OPTION...] URL",
    sortOptions = false,
    usageHelpWidth = 100,
    footer = {
      "",
      ConnectionOptions.FOOTER,
      "",
      "Exit status: 1 if window queries will not work, 2 for wrong arguments, "
          + "3 without a connection."
    })
public final class CheckCommand implements Callable<Integer> {
  private static final String INDENT = " ".repeat(18);

  @Parameters(paramLabel = "URL", hidden = true)
  List<String> arguments = new ArrayList<>();

  @Mixin ConnectionOptions connectionOptions = new ConnectionOptions();

  private final StandardStreams streams;

  public CheckCommand() {
    this(StandardStreams.ofProcess());
  }

  public CheckCommand(StandardStreams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    if (!connectionOptions.takeUrl(arguments).isEmpty()) {
      throw connectionOptions.mistake("The only argument is a URL that starts with jdbc:.");
    }
    try {
      ConnectionTarget target = connectionOptions.target(streams);
      target.requireExisting();
      return check(target) ? ExitCode.OK : CommandFailure.STATEMENT;
    } catch (CommandFailure failure) {
      return failure.report(streams);
    } catch (IOException e) {
      return CommandFailure.writing(e).report(streams);
    } catch (SQLException e) {
      return new CommandFailure(CommandFailure.STATEMENT, CommandFailure.describe(e))
          .report(streams);
    }
  }

  /** The two connections take turns, since an account may be allowed only one. */
  private boolean check(ConnectionTarget target) throws CommandFailure, IOException, SQLException {
    String table;
    Set<FeatureProbe> own = new HashSet<>();
    try (Connection connection = target.connectWithoutDormer()) {
      printDatabase(connection);
      table = FeatureProbe.table(connection);
      for (FeatureProbe sample : FeatureProbe.ALL) {
        if (sample.run(connection, table).error().isEmpty()) {
          own.add(sample);
        }
      }
    }
    boolean canSpill = printSettings(target.settings());
    try (Connection connection = target.connect()) {
      printFeatures(connection, table, own);
      FeatureProbe.Outcome windows = FeatureProbe.WINDOWS.run(connection, table);
      boolean passive = connection.unwrap(Coverage.class).passesEverything();
      streams.write("\n" + TerminalText.escape(verdict(windows, passive, canSpill)) + "\n");
      return windows.error().isEmpty() && (canSpill || !windows.byDormer());
    }
  }

  private void printDatabase(Connection connection) throws IOException, SQLException {
    DatabaseMetaData about = connection.getMetaData();
    print("Database", about.getDatabaseProductName() + " " + version(connection));
    print("Driver", about.getDriverName() + " " + about.getDriverVersion());
    String account = about.getUserName();
    if (account != null && !account.isEmpty()) {
      print("Account", account);
    }
    PrivilegeCheck rights = new PrivilegeCheck(connection);
    print("Reading tables", rights.reading());
    Optional<String> temporaryTables = rights.temporaryTables();
    if (temporaryTables.isPresent()) {
      print("Temporary tables", temporaryTables.get());
    }
  }

  /** A MySQL driver tells the version of the greeting, which may be a proxy's. */
  private static String version(Connection connection) throws SQLException {
    DatabaseMetaData about = connection.getMetaData();
    if (!Set.of("MySQL", "MariaDB").contains(about.getDatabaseProductName())) {
      return about.getDatabaseProductVersion();
    }
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT VERSION() AS dormer_version")) {
      row.next();
      return row.getString(1);
    }
  }

  /** Returns whether Dormer can spill. */
  private boolean printSettings(Settings settings) throws IOException {
    boolean writable =
        Files.isDirectory(settings.spillDir()) && Files.isWritable(settings.spillDir());
    long room = SpillDisk.under(settings.spillDir()).room(settings.spillLimit());
    print("Mode", settings.mode().name().toLowerCase(Locale.ROOT));
    print("Memory for rows", Quantities.bytes(settings.memory().capacity()));
    print(
        "Spilling",
        writable
            ? "up to " + Quantities.bytes(room) + " in " + settings.spillDir()
            : "MISSING: the right to write in " + settings.spillDir());
    return writable;
  }

  private void printFeatures(Connection connection, String table, Set<FeatureProbe> own)
      throws IOException, SQLException {
    streams.write("\n");
    Printer printer = new TablePrinter(new LineBuffer(streams::write), /* header= */ true, "");
    printer.start(List.of("Feature", "Database", "With Dormer"));
    for (FeatureProbe sample : FeatureProbe.ALL) {
      FeatureProbe.Outcome outcome = sample.run(connection, table);
      String fate =
          outcome.error().isPresent()
              ? "not available"
              : outcome.byDormer() ? "Dormer computes it" : "passes through";
      String has = own.contains(sample) ? "has it" : "lacks it";
      printer.row(
          new FormattedValue[] {
            FormattedValue.text(sample.feature()),
            FormattedValue.text(has),
            FormattedValue.text(fate)
          });
    }
    printer.finish();
  }

  private static String verdict(FeatureProbe.Outcome windows, boolean passive, boolean canSpill) {
    if (windows.error().isPresent()) {
      return "Window queries will not work: " + CommandFailure.describe(windows.error().get());
    } else if (passive) {
      return "Window queries work. Dormer passes every statement through to this database, and adds"
          + " nothing.";
    } else if (!windows.byDormer()) {
      return "Window queries work. The database runs them, and Dormer steps in for what it lacks.";
    }
    return canSpill
        ? "Window queries work. The database filters, joins and groups; Dormer does the windows."
        : "Window queries will fail once they outgrow the memory. Set dormer.spillDir.";
  }

  private void print(String subject, String finding) throws IOException {
    String text = TerminalText.escape(finding).replace("\n", "\n" + INDENT);
    streams.write(subject + INDENT.substring(subject.length()) + text + "\n");
  }
}
