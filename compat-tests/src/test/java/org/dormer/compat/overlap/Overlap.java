package org.dormer.compat.overlap;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;

/**
 * Lets another client write before one command after another of a statement. Each outcome must be
 * one that the modern engine gives when that write comes wholly before the statement, or after it.
 *
 * @param tested whose transaction, if it has one, ends after the statement
 * @param other a connection to the same database, without Dormer
 */
record Overlap(Connection tested, Runner runner, Gate gate, Connection other) {
  /** Runs the statement under test, and gives its rows. */
  interface Runner {
    List<String> run(Scenario scenario) throws SQLException;
  }

  /** A write that waits for longer is taken to wait for a lock. This decides no outcome. */
  private static final int PATIENCE_MILLIS = 40;

  private static final int QUICK_GAPS = 5;
  private static final int BEFORE = -1;
  private static final int AFTER = Integer.MAX_VALUE;

  /** {@code -Doverlap.seed=N -Doverlap.seeds=1} repeats a failure, and tries every gap. */
  static LongStream seeds(int usualCount) {
    long first = Long.getLong("overlap.seed", 1);
    return LongStream.range(first, first + Integer.getInteger("overlap.seeds", usualCount));
  }

  /** Neighbouring seeds would give a {@code Random} the same first numbers. */
  static Random random(long seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }

  static Runner plainly(Connection connection) {
    return scenario -> {
      if (scenario.isQuery()) {
        return Answer.ofPrepared(connection, scenario.statement(), scenario.parameters()).lines();
      }
      try (PreparedStatement statement = connection.prepareStatement(scenario.statement())) {
        for (int i = 0; i < scenario.parameters().length; i++) {
          statement.setObject(i + 1, scenario.parameters()[i]);
        }
        statement.execute();
      }
      return scenario.statement().startsWith("SET")
          ? Answer.of(connection, "SELECT CAST(@result AS SIGNED)").lines()
          : List.of();
    };
  }

  /** The two outcomes that a scenario may have, on an engine that has windows. */
  static List<String> allowed(Scenario scenario, Connection modern) throws Exception {
    Overlap serial = new Overlap(modern, plainly(modern), new Gate(), modern);
    return List.of(serial.outcome(scenario, BEFORE), serial.outcome(scenario, AFTER));
  }

  void check(Scenario scenario, List<String> allowed, String setting, Random random)
      throws Exception {
    String what = scenario + " " + setting;
    assertThat(outcome(scenario, BEFORE)).as(what).isEqualTo(allowed.get(0));
    assertThat(outcome(scenario, AFTER)).as(what).isEqualTo(allowed.get(1));
    // The commands that describe and plan come first, and matter least.
    int commands = gate.passed();
    List<Integer> gaps = new ArrayList<>(IntStream.range(0, commands).boxed().toList());
    if (Long.getLong("overlap.seed") == null) {
      gaps = gaps.subList(commands / 3, commands);
      Collections.shuffle(gaps, random);
      gaps = gaps.subList(0, Math.min(QUICK_GAPS, gaps.size()));
    }
    for (int gap : gaps) {
      assertThat(outcome(scenario, gap)).as("%s, before command %d", what, gap).isIn(allowed);
    }
  }

  private String outcome(Scenario scenario, int gap) throws Exception {
    for (String table : Scenario.TABLES) {
      Scratch.execute(other, "DELETE FROM " + table);
    }
    for (String insert : Scenario.ROWS) {
      Scratch.execute(other, insert);
    }
    FutureTask<Void> write =
        new FutureTask<>(
            () -> {
              Scratch.execute(other, scenario.other());
              return null;
            });
    if (gap == BEFORE) {
      write.run();
    }
    List<Object> outcome = new ArrayList<>();
    gate.arm(gap, () -> interpose(write));
    try {
      outcome.add(runner.run(scenario).stream().sorted().toList());
    } catch (SQLException failure) {
      outcome.add(failure);
    }
    gate.disarm();
    if (!tested.getAutoCommit()) {
      tested.commit();
    }
    write.run(); // It does nothing if it has begun.
    write.get();
    for (String table : Scenario.TABLES) {
      outcome.add(rows(table));
    }
    if (scenario.statement().startsWith("CREATE") && !(outcome.get(0) instanceof SQLException)) {
      outcome.add(rows("made"));
      Scratch.execute(other, "DROP TABLE made");
    }
    return outcome.toString();
  }

  private List<String> rows(String table) throws SQLException {
    return Answer.of(other, "SELECT * FROM " + table + " ORDER BY id").lines();
  }

  private static void interpose(FutureTask<Void> write) {
    new Thread(write, "other client").start();
    try {
      write.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (TimeoutException | ExecutionException | InterruptedException later) {
      // It goes on once the statement has released its locks, and its failure is reported then.
    }
  }
}
