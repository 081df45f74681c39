package org.dormer.benchmarks;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.dormer.benchmarks.GeneratedTable.Column;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * Appends a query's inputs to DuckDB and finishes there. Decimals travel as doubles and dates as
 * text, so no time goes to making objects of them.
 */
record DuckDbCopy(
    Connection source,
    Connection duckDb,
    BenchmarkQuery query,
    String text,
    List<GeneratedTable> inputs)
    implements Candidate {
  private enum Type {
    BIGINT,
    DOUBLE,
    VARCHAR;

    static Type of(Column column) {
      if (column.isInteger()) {
        return BIGINT;
      }
      return column.isFraction() ? DOUBLE : VARCHAR;
    }
  }

  @Override
  public Optional<ResultChecksum> run(int round, Stopwatch watch) throws Exception {
    String sql = new Template(text).withLiterals(round);
    try (Statement statement = watch.guard(duckDb.createStatement())) {
      return watch.time(
          () -> {
            for (GeneratedTable input : inputs) {
              statement.execute(definition(input));
              copy(input);
            }
            return Optional.of(ResultChecksum.read(statement.executeQuery(sql), query.isOrdered()));
          });
    }
  }

  private static String definition(GeneratedTable input) {
    return input.columns().stream()
        .map(column -> column.name() + " " + Type.of(column))
        .collect(joining(", ", "CREATE OR REPLACE TABLE " + input.name() + " (", ")"));
  }

  private void copy(GeneratedTable input) throws SQLException {
    Type[] types = input.columns().stream().map(Type::of).toArray(Type[]::new);
    try (Statement statement = source.createStatement();
        ResultSet rows = statement.executeQuery(Fetch.sql(input));
        DuckDBAppender appender =
            duckDb.unwrap(DuckDBConnection.class).createAppender("main", input.name())) {
      while (rows.next()) {
        appender.beginRow();
        for (int i = 0; i < types.length; i++) {
          append(rows, i + 1, types[i], appender);
        }
        appender.endRow();
      }
    }
  }

  private static DuckDBAppender append(ResultSet rows, int column, Type type, DuckDBAppender to)
      throws SQLException {
    return switch (type) {
      case BIGINT -> {
        long value = rows.getLong(column);
        yield value == 0 && rows.wasNull() ? to.appendNull() : to.append(value);
      }
      case DOUBLE -> {
        double value = rows.getDouble(column);
        yield value == 0 && rows.wasNull() ? to.appendNull() : to.append(value);
      }
      case VARCHAR -> to.append(rows.getString(column));
    };
  }
}
