package org.dormer.benchmarks;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;

/** Only reads a query's inputs, with the vendor driver's defaults. */
record Fetch(Connection source, List<GeneratedTable> inputs) implements Candidate {
  /** Dates come as text: Connector/J would take longer to print one than to read its row. */
  static String sql(GeneratedTable input) {
    return input.columns().stream()
        .map(column -> column.isDate() ? "CAST(" + column.name() + " AS CHAR)" : column.name())
        .collect(joining(", ", "SELECT ", " FROM " + input.name()));
  }

  @Override
  public Optional<ResultChecksum> run(int round, Stopwatch watch) throws Exception {
    List<String> reads = inputs.stream().map(Fetch::sql).toList();
    return watch.time(
        () -> {
          for (String sql : reads) {
            try (Statement statement = watch.guard(source.createStatement())) {
              ResultChecksum.read(statement.executeQuery(sql), false);
            }
          }
          return Optional.empty();
        });
  }
}
