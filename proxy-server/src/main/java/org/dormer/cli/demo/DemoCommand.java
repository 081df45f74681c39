package org.dormer.cli.demo;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import org.dormer.cli.output.LineBuffer;
import org.dormer.cli.output.TablePrinter;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints each {@link DemoQuery} with the SQL that reached the backend, and its result. */
@Command(name = "demo", description = "Run a few window queries on an embedded SQLite database.")
public final class DemoCommand implements Callable<Integer> {
  /** The embedded SQLite has windows of its own, so Dormer must be told to step in. */
  private static final String URL = "jdbc:dormer:sqlite::memory:?dormer.mode=always";

  private static final String PULL = "Pull sql: ";

  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  @Override
  public Integer call() throws IOException, SQLException {
    PrintWriter out = spec.commandLine().getOut();
    try (Connection connection = DriverManager.getConnection(URL);
        Statement statement = connection.createStatement()) {
      int rows = SampleSales.create(connection);
      out.printf("Connected to %s%n", URL);
      out.printf("Sample data: %d generated sales of three imaginary bakeries.%n", rows);
      out.println("SQLite filters and groups them; Dormer computes the windows.");
      for (DemoQuery analysis : DemoQuery.ALL) {
        out.printf("%n%s%n%s%n%n", analysis.title(), "=".repeat(analysis.title().length()));
        out.printf("Query:%n%s%n", analysis.sql().indent(2));
        out.printf("Sent to SQLite:%n%s%n", pushedDown(statement, analysis.sql()).indent(2));
        try (ResultSet result = statement.executeQuery(analysis.sql())) {
          print(result, out);
        }
      }
    }
    out.flush();
    return ExitCode.OK;
  }

  static void print(ResultSet result, PrintWriter out) throws IOException, SQLException {
    new TablePrinter(new LineBuffer(out::print), /* header= */ true, "NULL")
        .print(result, rows -> {});
  }

  private static String pushedDown(Statement statement, String sql) throws SQLException {
    StringBuilder pulls = new StringBuilder();
    try (ResultSet plan = statement.executeQuery("EXPLAIN " + sql)) {
      while (plan.next()) {
        String step = plan.getString(1).strip();
        if (step.startsWith(PULL)) {
          pulls.append(step.substring(PULL.length())).append('\n');
        }
      }
    }
    return pulls.toString();
  }
}
