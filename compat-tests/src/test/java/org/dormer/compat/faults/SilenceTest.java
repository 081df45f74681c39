package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.dormer.compat.Connector;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A cancel ends the wait for a silent server, and leaves a slow one alone. Each case takes seconds
 * of waiting, so they run side by side.
 */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SilenceTest {
  private static final String[] TABLES = Workload.tables(300);
  private static final Workload WORKLOAD = Workload.TEMPORARY_TABLE;

  @RegisterExtension static final Scratch connectorJ = Scratch.on(Server.MARIADB).with(TABLES);

  @RegisterExtension
  static final Scratch mariaDb = Scratch.on(Server.MARIADB, Connector.MARIADB).with(TABLES);

  private record Subject(Scratch database, Way way) {}

  private static final List<Subject> DRIVERS =
      List.of(
          new Subject(connectorJ, Way.DRIVER),
          new Subject(connectorJ, Way.OLD_DRIVER),
          new Subject(mariaDb, Way.DRIVER));
  private static final Subject RELAY = new Subject(connectorJ, Way.RELAY);

  private interface Case {
    void run(Rig rig) throws Exception;
  }

  private final List<Rig> rigs = new ArrayList<>();
  private final List<Callable<Void>> cases = new ArrayList<>();

  @Test
  void onlyASilentConnectionIsGivenUp() throws Exception {
    for (Subject subject : List.of(DRIVERS.get(0), DRIVERS.get(1), DRIVERS.get(2), RELAY)) {
      add(subject, SilenceTest::cancelOnASlowServer);
      for (int step : Sample.of(subject.toString(), steps(subject), 1)) {
        add(subject, rig -> cancelInSilence(rig, step));
      }
      if (Sample.ALL) {
        runAll(); // The server has only so many connections.
      }
    }
    for (Subject subject : DRIVERS) {
      add(
          subject,
          rig -> {
            rig.forwarder.stopListening();
            timeOutInSilence(rig, new CountDownLatch(1));
          });
    }
    runAll();
  }

  @Test
  @EnabledIfSystemProperty(named = "faults.all", matches = "true")
  void aServerThatAnswersNoLoginIsGivenUp() throws Exception {
    for (Subject subject : DRIVERS) {
      add(
          subject,
          rig -> {
            CountDownLatch over = new CountDownLatch(1);
            rig.forwarder.holdNewConnections(over);
            timeOutInSilence(rig, over);
          });
    }
    runAll();
  }

  /** The server takes the kill and carries on, as it does during a rollback. */
  private static void cancelOnASlowServer(Rig rig) throws Exception {
    rig.forwarder.replace("KILL QUERY", "DO");
    try (Statement statement = rig.connection.createStatement()) {
      statement.setQueryTimeout(2);
      assertThatThrownBy(
              () -> statement.execute("SELECT RANK() OVER (ORDER BY SLEEP(7)) FROM t WHERE id = 1"))
          .isInstanceOf(SQLTimeoutException.class);
    }
    assertThat(rig.isClosed()).isFalse();
  }

  private static void cancelInSilence(Rig rig, int step) throws Exception {
    CountDownLatch over = new CountDownLatch(1);
    rig.forwarder.traffic.arm(
        step,
        () -> {
          Stop.CANCEL.start(rig);
          over.await();
        });
    Rig.Outcome outcome = rig.run(WORKLOAD, over::countDown);
    // Nothing waits for the last message of a statement, if that only closes a prepared one.
    if (outcome.error() != null) {
      assertThat(rig.isClosed()).as("closed after %s at %d", outcome.error(), step).isTrue();
    }
  }

  private static void timeOutInSilence(Rig rig, CountDownLatch over) throws Exception {
    rig.timeoutSeconds = 1;
    rig.forwarder.traffic.arm(1, over::await);
    SQLException error = (SQLException) rig.run(WORKLOAD, over::countDown).error();
    assertThat((Throwable) error)
        .isInstanceOf(SQLTimeoutException.class)
        .hasMessageContaining("silent");
    assertThat(error.getSQLState()).isEqualTo("08S01");
    assertThat(rig.isClosed()).isTrue();
  }

  private static int steps(Subject subject) throws Exception {
    try (Rig rig = new Rig(subject.database, subject.way)) {
      rig.forwarder.traffic.disarm();
      rig.run(WORKLOAD);
      return rig.forwarder.traffic.disarm();
    }
  }

  private void add(Subject subject, Case work) throws Exception {
    Rig rig = new Rig(subject.database, subject.way);
    rigs.add(rig);
    cases.add(
        () -> {
          work.run(rig);
          return null;
        });
  }

  private void runAll() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Void> result : threads.invokeAll(cases)) {
        result.get();
      }
    } finally {
      threads.shutdownNow();
    }
    for (Rig rig : rigs) {
      rig.assertNothingLeft("after the cancel");
    }
    closeAll();
  }

  @AfterEach
  void closeAll() throws Exception {
    for (Rig rig : rigs) {
      rig.close();
    }
    rigs.clear();
    cases.clear();
  }
}
