package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.dormer.compat.Scratch;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 30, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StopTest {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  @RegisterExtension
  static final Scratch sqlite = Scratch.on(Sqlite.CURRENT).with(Workload.tables(2500));

  @RegisterExtension
  static final Scratch oldSqlite = Scratch.on(Sqlite.OLD).with(Workload.tables(2500));

  @RegisterExtension
  static final Scratch large =
      Scratch.on(Sqlite.CURRENT).with(Workload.tables(Sample.ALL ? 1_000_000 : 100_000));

  @ParameterizedTest
  @EnumSource
  void aStopAtAnyTransferLeavesNothing(Workload workload) throws Exception {
    boolean both = Sample.ALL || workload.writes();
    for (Scratch database : both ? List.of(sqlite, oldSqlite) : List.of(sqlite)) {
      List<String> expected = Rig.expected(database, workload);
      int transfers = transfers(database, workload);
      for (Stop stop : List.of(Stop.CANCEL, Stop.CLOSE_STATEMENT, Stop.CLOSE_CONNECTION)) {
        for (int step : Sample.of(stop + " " + workload, transfers, 1)) {
          stopAt(database, step, stop, workload, expected);
        }
      }
    }
  }

  @Test
  void aTimeoutInMidSpillLeavesNothing() throws Exception {
    for (Workload workload : Sample.ALL ? List.of(Workload.values()) : List.of(Workload.DELETE)) {
      stopAt(
          sqlite,
          transfers(sqlite, workload) / 2,
          Stop.TIMEOUT,
          workload,
          Rig.expected(sqlite, workload));
    }
  }

  /** The last transfers come after the last look at whether to stop. */
  @ParameterizedTest
  @EnumSource(names = {"CLOSE_STATEMENT", "CLOSE_CONNECTION"})
  void aCloseAsTheResultIsFinishedFreesIt(Stop stop) throws Exception {
    try (Rig rig = new Rig(sqlite)) {
      rig.statement = rig.connection.createStatement();
      rig.statement.executeQuery(Workload.SORT.sql).close();
      List<Thread> stoppers = new ArrayList<>();
      rig.disk.transfers.arm(rig.disk.transfers.disarm(), () -> stoppers.add(stop.request(rig)));
      try {
        ResultSet result = rig.statement.executeQuery(Workload.SORT.sql);
        stoppers.get(0).join();
        assertThat(result.isClosed()).isTrue();
      } catch (SQLException stopped) {
        stoppers.get(0).join();
      }
      rig.assertNothingLeft("after " + stop);
    }
  }

  private static int transfers(Scratch database, Workload workload) throws Exception {
    try (Rig rig = new Rig(database)) {
      rig.run(workload);
      return rig.disk.transfers.disarm();
    }
  }

  private static void stopAt(
      Scratch database, int step, Stop stop, Workload workload, List<String> expected)
      throws Exception {
    try (Rig rig = new Rig(database)) {
      if (step % 2 == 0) {
        rig.run(workload); // It leaves its plan.
      }
      List<Thread> stoppers = new ArrayList<>();
      rig.timeoutSeconds = stop == Stop.TIMEOUT ? 1 : 0;
      rig.disk.transfers.arm(step, () -> stoppers.add(stop.request(rig)));
      Rig.Outcome outcome = rig.run(workload);
      for (Thread stopper : stoppers) {
        stopper.join();
      }
      rig.disk.transfers.disarm();
      rig.timeoutSeconds = 0;
      rig.assertRightOrFailed(workload, outcome, expected, "after " + stop + " at " + step);
      if (stop == Stop.TIMEOUT) {
        assertThat(outcome.error()).isInstanceOf(SQLTimeoutException.class);
      }
      if (stop != Stop.CLOSE_CONNECTION) {
        assertThat(rig.run(workload)).isEqualTo(new Rig.Outcome(expected, null));
      }
    }
  }

  /** The thread's own processor time is measured, which a busy machine does not stretch. */
  @ParameterizedTest
  @EnumSource
  void workStopsWithinASecond(Workload workload) throws Exception {
    for (long memory : List.of(1L << 20, 1L << 28)) {
      try (Rig rig = new Rig(large, memory)) {
        for (int phase : Sample.of(workload + " in " + memory, 6, 1)) {
          assertThat(workAfterCancel(rig, workload, Sample.ALL ? 25L << phase : 15L * phase))
              .as("milliseconds of work in phase %d with %d bytes", phase, memory)
              .isLessThan(1000);
          rig.assertNothingLeft("in phase " + phase);
        }
      }
    }
  }

  private static long workAfterCancel(Rig rig, Workload workload, long delayMillis)
      throws Exception {
    rig.execute("BEGIN");
    try (Statement statement = rig.connection.createStatement()) {
      FutureTask<Long> work =
          new FutureTask<>(
              () -> {
                try {
                  statement.execute(workload.sql);
                } catch (SQLException e) {
                  assertThat(e.getMessage()).contains("cancelled");
                }
                return THREADS.getCurrentThreadCpuTime();
              });
      Thread worker = new Thread(work);
      worker.start();
      Rig.await(
          "the phase",
          () ->
              work.isDone() || THREADS.getThreadCpuTime(worker.getId()) > delayMillis * 1_000_000);
      long before = THREADS.getThreadCpuTime(worker.getId());
      statement.cancel();
      long after = work.get();
      return before < 0 ? 0 : TimeUnit.NANOSECONDS.toMillis(after - before);
    } finally {
      rig.execute("SAVEPOINT any_state"); // SQLite ends the transaction of an interrupted write.
      rig.execute("ROLLBACK");
    }
  }
}
