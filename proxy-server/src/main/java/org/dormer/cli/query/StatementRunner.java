package org.dormer.cli.query;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.regex.Pattern;
import org.dormer.cli.output.Printer;
import org.dormer.driver.stats.StatsSource;

/** Runs one statement at a time, and prints its results as they arrive. */
final class StatementRunner {
  private static final int FETCH_SIZE = 1000;

  /** After anything else, SQLite reports the count of an earlier statement. */
  private static final Pattern COUNTS_ROWS =
      Pattern.compile("(?i)(?:INSERT|UPDATE|DELETE|REPLACE|MERGE|WITH|LOAD)\\b");

  private final Connection connection;
  private final Printer printer;
  private final Progress progress;
  private final CancelOnSignal interruption;
  private final boolean verbose;
  private final int fetchSize;

  StatementRunner(
      Connection connection,
      Printer printer,
      Progress progress,
      CancelOnSignal interruption,
      boolean verbose)
      throws SQLException {
    this.connection = connection;
    this.printer = printer;
    this.progress = progress;
    this.interruption = interruption;
    this.verbose = verbose;
    // With any other size, Connector/J reads the whole result into memory.
    boolean connectorJ = connection.getMetaData().getDriverName().startsWith("MySQL Connector");
    this.fetchSize = connectorJ ? Integer.MIN_VALUE : FETCH_SIZE;
  }

  void run(String sql) throws IOException, SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(fetchSize);
      statement.setEscapeProcessing(false);
      progress.begin(statement.unwrap(StatsSource.class));
      interruption.watch(statement);
      interruption.check();
      printResults(statement, sql);
      for (SQLWarning warning = verbose ? statement.getWarnings() : null;
          warning != null;
          warning = warning.getNextWarning()) {
        progress.say("Warning: " + CommandFailure.describe(warning));
      }
    } finally {
      progress.end();
      interruption.watch(null);
    }
  }

  /** A procedure may give several. */
  private void printResults(Statement statement, String sql) throws IOException, SQLException {
    boolean hasRows = statement.execute(sql);
    if (!hasRows) {
      boolean counts = COUNTS_ROWS.matcher(sql).lookingAt();
      report(counts ? Quantities.rows(statement.getUpdateCount()) + " affected" : "Done");
      hasRows = statement.getMoreResults();
    }
    for (; hasRows; hasRows = statement.getMoreResults()) {
      report(Quantities.rows(print(statement.getResultSet())));
    }
  }

  private long print(ResultSet result) throws IOException, SQLException {
    try {
      return printer.print(
          result,
          rows -> {
            progress.printed(rows);
            interruption.check();
          });
    } catch (IOException | SQLException e) {
      if (e instanceof IOException || interruption.happened()) {
        // To close a streaming result, MySQL's drivers would read all the rest of it.
        connection.abort(Runnable::run);
      }
      throw e;
    }
  }

  private void report(String outcome) {
    if (verbose) {
      progress.say(outcome + " (" + progress.cost() + ")");
    }
  }
}
