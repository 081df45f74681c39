package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.dormer.compat.Connector;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Faults in the middle of each packet between Dormer and a server, with a new and a reused plan.
 */
@Timeout(value = 60, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackendFaultTest {
  private static final String[] TABLES = Workload.tables(300);
  private static final List<Workload> WORKLOADS =
      List.of(
          Workload.JOIN,
          Workload.UPLOAD,
          Workload.TEMPORARY_TABLE,
          Workload.INSERT,
          Workload.DELETE);

  @RegisterExtension static final Scratch connectorJ = Scratch.on(Server.MARIADB).with(TABLES);

  @RegisterExtension
  static final Scratch mariaDb = Scratch.on(Server.MARIADB, Connector.MARIADB).with(TABLES);

  @RegisterExtension static final Scratch old = Scratch.on(Server.MYSQL_5_7).with(TABLES);

  enum Fault {
    /** The server is gone. */
    CUT,
    /** It is silent until the network timeout. */
    STALL,
    /** It is silent, and the caller aborts the connection. */
    ABORT,
    /** It is slow, so the kill of a cancel may overtake its query or come too late. */
    CANCEL,
    CLOSE_STATEMENT,
    CLOSE_CONNECTION
  }

  static Stream<Arguments> cases() {
    if (!Sample.ALL) {
      return Stream.of(
          Arguments.of(Workload.JOIN, mariaDb, Way.DRIVER, false),
          Arguments.of(Workload.UPLOAD, connectorJ, Way.OLD_DRIVER, false),
          Arguments.of(Workload.INSERT, old, Way.DRIVER, true),
          Arguments.of(Workload.DELETE, connectorJ, Way.RELAY, false));
    }
    List<Arguments> cases = new ArrayList<>();
    for (Scratch database : List.of(connectorJ, mariaDb, old)) {
      for (Way way : database == mariaDb ? List.of(Way.DRIVER) : List.of(Way.values())) {
        for (Workload workload : WORKLOADS) {
          cases.add(Arguments.of(workload, database, way, false));
          cases.add(Arguments.of(workload, database, way, true));
        }
      }
    }
    return cases.stream();
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("cases")
  void theAnswerIsRightOrAnError(Workload workload, Scratch database, Way way, boolean reused)
      throws Exception {
    List<String> expected = Rig.expected(database, workload);
    int steps;
    try (Rig rig = open(database, way, workload, reused)) {
      rig.run(workload);
      steps = rig.forwarder.traffic.disarm();
    }
    for (Fault fault : Fault.values()) {
      if (fault == Fault.ABORT && database == mariaDb) {
        continue; // That driver's abort waits for the read that it should end.
      } else if (way == Way.RELAY && fault.compareTo(Fault.CLOSE_STATEMENT) >= 0) {
        continue; // The vendor's driver only waits for the statement, so a relay sees neither.
      }
      for (int step : Sample.of(fault + " " + workload, steps, fault == Fault.CUT ? 2 : 1)) {
        try (Rig rig = open(database, way, workload, reused)) {
          check(rig, way, workload, expected, fault, step);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DRIVER", "RELAY"})
  void aCutAnywhereIsReportedAsALostConnection(Way way) throws Exception {
    int steps;
    try (Rig rig = open(connectorJ, way, Workload.DELETE, true)) {
      rig.run(Workload.DELETE);
      steps = rig.forwarder.traffic.disarm();
    }
    List<String> expected = Rig.expected(connectorJ, Workload.DELETE);
    for (int step = 1; step <= steps; step++) {
      try (Rig rig = open(connectorJ, way, Workload.DELETE, true)) {
        check(rig, way, Workload.DELETE, expected, Fault.CUT, step);
      }
    }
  }

  /** A server rolls back a COMMIT that is killed as it waits, but not one that it never began. */
  @ParameterizedTest
  @CsvSource({"DRIVER, ROLLBACK", "DRIVER, DO 0", "RELAY, ROLLBACK", "RELAY, DO 0"})
  void aKilledCommitFailsAndChangesNothing(Way way, String effect) throws Exception {
    connectorJ.execute(
        "CREATE OR REPLACE PROCEDURE killed() BEGIN %s; SIGNAL SQLSTATE '70100' SET MYSQL_ERRNO = 1317; END"
            .formatted(effect));
    try (Rig rig = new Rig(connectorJ, way)) {
      rig.forwarder.replaceOnce("COMMIT AND NO CHAIN NO RELEASE", "CALL killed()");
      Rig.Outcome outcome = rig.run(Workload.DELETE);
      assertThat(outcome.error()).hasFieldOrPropertyWithValue("errorCode", 1317);
      assertThat(outcome.rows()).isEqualTo(Workload.UNTOUCHED_LOG);
      rig.assertNothingLeft("after the kill");
    }
  }

  private static Rig open(Scratch database, Way way, Workload workload, boolean reused)
      throws Exception {
    Rig rig = new Rig(database, way);
    if (reused) {
      rig.run(workload);
    }
    rig.forwarder.traffic.disarm();
    return rig;
  }

  private static void check(
      Rig rig, Way way, Workload workload, List<String> expected, Fault fault, int step)
      throws Exception {
    String when = "after " + fault + " at " + step;
    CountDownLatch over = new CountDownLatch(1);
    List<Thread> stoppers = Collections.synchronizedList(new ArrayList<>());
    if (fault == Fault.STALL) {
      rig.connection.setNetworkTimeout(Runnable::run, 200);
    }
    rig.forwarder.traffic.arm(
        step,
        () -> {
          switch (fault) {
            case CUT -> throw new IOException("cut");
            case STALL -> over.await();
            case ABORT -> {
              rig.connection.abort(work -> new Thread(work).start());
              over.await();
            }
            case CANCEL, CLOSE_STATEMENT, CLOSE_CONNECTION -> {
              Stop stop = Stop.valueOf(fault.name());
              stoppers.add(way == Way.RELAY ? stop.start(rig) : stop.request(rig));
              Thread.sleep(130); // Long enough for a kill to be sent.
            }
          }
        });
    Rig.Outcome outcome = rig.run(workload, over::countDown);
    rig.forwarder.traffic.disarm();
    for (Thread stopper : List.copyOf(stoppers)) {
      stopper.join();
    }
    boolean lost = fault == Fault.CUT || fault == Fault.STALL;
    if (lost && outcome.error() != null) {
      // It is by this class of states that a pool knows to discard the connection.
      assertThat(((SQLException) outcome.error()).getSQLState())
          .as("%s %s", outcome.error(), when)
          .startsWith("08");
      assertThat(rig.isClosed()).as("closed %s", when).isTrue();
    }
    if (fault != Fault.CANCEL && fault != Fault.CLOSE_STATEMENT) {
      rig.connection.abort(Runnable::run);
    }
    rig.assertRightOrFailed(workload, outcome, expected, when);
    if (!rig.isClosed()) {
      assertThat(rig.run(workload)).as(when).isEqualTo(new Rig.Outcome(expected, null));
    }
  }
}
