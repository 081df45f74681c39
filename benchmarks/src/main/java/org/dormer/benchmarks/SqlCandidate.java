package org.dormer.benchmarks;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Sends a text and reads every value. A write is answered by its query's {@code check} text and
 * then rolled back, and neither is timed.
 */
final class SqlCandidate implements Candidate {
  /** A prepared statement is prepared once, for all rounds. */
  enum Style {
    TEXT,
    PREPARED
  }

  private final Connection connection;
  private final BenchmarkQuery query;
  private final Template template;
  private final Style style;
  private @Nullable PreparedStatement prepared;

  SqlCandidate(Connection connection, BenchmarkQuery query, String sql, Style style) {
    this.connection = connection;
    this.query = query;
    this.template = new Template(sql);
    this.style = style;
  }

  SqlCandidate(Connection connection, BenchmarkQuery query) {
    this(connection, query, query.sql(), Style.TEXT);
  }

  @Override
  public Optional<ResultChecksum> run(int round, Stopwatch watch) throws Exception {
    try (Statement statement = connection.createStatement()) {
      Callable<Statement> execution = execution(statement, round, watch);
      Optional<String> check = query.text("check");
      if (check.isEmpty()) {
        return Optional.of(watch.time(() -> digest(execution.call().getResultSet())));
      }
      statement.execute("BEGIN");
      try {
        watch.time(execution);
        return Optional.of(digest(statement.executeQuery(check.get())));
      } finally {
        statement.execute("ROLLBACK");
      }
    }
  }

  @Override
  public void close() throws SQLException {
    if (prepared != null) {
      prepared.close();
    }
  }

  private Callable<Statement> execution(Statement statement, int round, Stopwatch watch)
      throws SQLException {
    if (style == Style.TEXT) {
      String sql = template.withLiterals(round);
      return () -> {
        watch.guard(statement).execute(sql);
        return statement;
      };
    }
    if (prepared == null) {
      prepared = connection.prepareStatement(template.withMarkers());
    }
    PreparedStatement reused = watch.guard(prepared);
    List<Integer> parameters = template.parameters(round);
    return () -> {
      for (int i = 0; i < parameters.size(); i++) {
        reused.setInt(i + 1, parameters.get(i));
      }
      reused.execute();
      return reused;
    };
  }

  private ResultChecksum digest(ResultSet result) throws SQLException {
    try (result) {
      return ResultChecksum.read(result, query.isOrdered());
    }
  }
}
