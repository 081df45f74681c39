package org.dormer.benchmarks;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Candidates whose lap is more than one statement. */
final class CompoundCandidates {
  private CompoundCandidates() {}

  /** The query with another literal or parameter each time. The last answer stands for all. */
  static Candidate repeated(
      Connection connection, BenchmarkQuery query, SqlCandidate.Style style, int count) {
    Template template = new Template(query.sql());
    List<String> texts = IntStream.range(0, count).mapToObj(template::withLiterals).toList();
    int[] keys = IntStream.range(0, count).map(i -> template.parameters(i).get(0)).toArray();
    return (round, watch) -> {
      try (Statement statement = connection.createStatement();
          PreparedStatement prepared = connection.prepareStatement(template.withMarkers())) {
        return watch.time(
            () -> {
              ResultChecksum last = null;
              for (int i = 0; i < count; i++) {
                if (style == SqlCandidate.Style.TEXT) {
                  last = ResultChecksum.read(statement.executeQuery(texts.get(i)), false);
                } else {
                  prepared.setInt(1, keys[i]);
                  last = ResultChecksum.read(prepared.executeQuery(), false);
                }
              }
              return Optional.ofNullable(last);
            });
      }
    };
  }

  /** One batch of an INSERT of two numbers, which is then checked and rolled back. */
  static Candidate batch(Connection connection, BenchmarkQuery query, int count) {
    return (round, watch) -> {
      connection.setAutoCommit(false);
      try (PreparedStatement insert = watch.guard(connection.prepareStatement(query.sql()));
          Statement check = connection.createStatement()) {
        watch.time(
            () -> {
              for (int id = 0; id < count; id++) {
                insert.setInt(1, id);
                insert.setLong(2, 7L * id);
                insert.addBatch();
              }
              return insert.executeBatch();
            });
        return Optional.of(
            ResultChecksum.read(check.executeQuery(query.text("check").orElseThrow()), false));
      } finally {
        connection.rollback();
        connection.setAutoCommit(true);
      }
    };
  }

  /** Each connection runs the query once, and so many at a time. They must all agree. */
  static Candidate clients(List<Connection> connections, BenchmarkQuery query, int atOnce) {
    return (round, watch) -> {
      List<Callable<ResultChecksum>> tasks =
          connections.stream()
              .<Callable<ResultChecksum>>map(connection -> () -> read(connection, query))
              .toList();
      ExecutorService threads = Executors.newFixedThreadPool(atOnce);
      try {
        List<Future<ResultChecksum>> answers = watch.time(() -> threads.invokeAll(tasks));
        ResultChecksum first = answers.get(0).get();
        for (Future<ResultChecksum> answer : answers) {
          String difference = answer.get().differenceFrom(first, query.tolerance());
          if (!difference.isEmpty()) {
            throw new IllegalStateException("One client read " + difference);
          }
        }
        return Optional.of(first);
      } finally {
        threads.shutdown();
      }
    };
  }

  private static ResultChecksum read(Connection connection, BenchmarkQuery query) throws Exception {
    try (Statement statement = connection.createStatement()) {
      return ResultChecksum.read(statement.executeQuery(query.sql()), query.isOrdered());
    }
  }
}
