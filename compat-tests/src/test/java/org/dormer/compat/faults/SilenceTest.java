package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Connector;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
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
  private static final String SLOW = "SELECT RANK() OVER (ORDER BY SLEEP(7)) FROM t WHERE id = 1";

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

  private static final String SUFFIX = UUID.randomUUID().toString().substring(0, 8);

  /** May call a function that runs as root. */
  private static final String CALLER = "caller_" + SUFFIX;

  /** May kill anybody's query, and sees nobody's. */
  private static final String OPERATOR = "operator_" + SUFFIX;

  private final List<Rig> rigs = new ArrayList<>();
  private final List<Callable<Void>> cases = new ArrayList<>();

  @BeforeAll
  static void createAccounts() throws SQLException {
    connectorJ.execute(
        "CREATE USER %s@localhost, %s@localhost".formatted(CALLER, OPERATOR),
        "GRANT CONNECTION ADMIN ON *.* TO " + OPERATOR + "@localhost");
    for (Scratch database : List.of(connectorJ, mariaDb)) {
      database.execute(
          "CREATE FUNCTION pause(seconds INT) RETURNS INT NO SQL RETURN SLEEP(seconds)",
          "GRANT SELECT, EXECUTE ON * TO " + CALLER + "@localhost");
    }
  }

  @AfterAll
  static void dropAccounts() throws SQLException {
    connectorJ.execute("DROP USER %s@localhost, %s@localhost".formatted(CALLER, OPERATOR));
  }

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
      add(subject, rig -> timeOutInSilence(rig, new CountDownLatch(1)));
      add(subject, SilenceTest::cancelBehindADrainingProxy);
      add(subject, SilenceTest::cancelOnASlowLine);
      add(subject, CALLER, SilenceTest::cancelInAnothersFunction);
    }
    add(RELAY, SilenceTest::killWithoutSeeing);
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

  /** As behind a proxy that is full: the query ends by itself while its kill stands in a queue. */
  @Test
  @EnabledIfSystemProperty(named = "faults.all", matches = "true")
  void aServerThatHasAnsweredIsNotGivenUpForALateKill() throws Exception {
    for (Subject subject : DRIVERS) {
      add(
          subject,
          rig -> {
            rig.execute(SLOW.replace("(7)", "(0)")); // Or the time runs out as classes load.
            CountDownLatch room = new CountDownLatch(1);
            rig.forwarder.holdNewConnections(room);
            CompletableFuture.delayedExecutor(22, TimeUnit.SECONDS).execute(room::countDown);
            timeOutAndStayOpen(rig, SLOW.replace("(7)", "(3)"), "a late kill");
          });
    }
    runAll();
  }

  /** The server takes the kill and carries on, as it does during a rollback. */
  private static void cancelOnASlowServer(Rig rig) throws Exception {
    rig.forwarder.replace("KILL QUERY", "DO");
    timeOutAndStayOpen(rig, SLOW, "a slow server");
  }

  private static void cancelBehindADrainingProxy(Rig rig) throws Exception {
    rig.forwarder.stopListening();
    timeOutAndStayOpen(rig, SLOW, "a draining proxy");
  }

  /** The server is idle long before its last row has arrived. */
  private static void cancelOnASlowLine(Rig rig) throws Exception {
    rig.forwarder.limitTo(50);
    timeOutAndStayOpen(
        rig,
        "SELECT CONCAT(id, REPEAT('x', 1500)), RANK() OVER (ORDER BY id) FROM t",
        "a slow line");
  }

  /** Meanwhile the connection is the definer's, so its own account can neither see nor kill it. */
  private static void cancelInAnothersFunction(Rig rig) throws Exception {
    timeOutAndStayOpen(rig, SLOW.replace("SLEEP", "pause"), "a definer's function");
  }

  private static void timeOutAndStayOpen(Rig rig, String sql, String cause) throws Exception {
    try (Statement statement = rig.connection.createStatement()) {
      statement.setQueryTimeout(2);
      assertThatThrownBy(() -> statement.execute(sql))
          .as(cause)
          .isInstanceOf(SQLTimeoutException.class);
    }
    assertThat(rig.isClosed()).as("closed for %s", cause).isFalse();
  }

  private static void killWithoutSeeing(Rig rig) throws Exception {
    rig.forwarder.replace("KILL QUERY", "DO");
    String id =
        Answer.of(rig.connection, "SELECT CONNECTION_ID()").lines().get(0).replaceAll("\\D", "");
    String sleeping =
        "SELECT 1 FROM information_schema.processlist WHERE state = 'User sleep' AND id = " + id;
    FutureTask<Answer> victim = new FutureTask<>(() -> Answer.of(rig.connection, SLOW));
    try (Connection operator = rig.connectToRelay(OPERATOR);
        Connection watcher = connectorJ.connectWithoutDormer(Account.OWNER)) {
      new Thread(victim).start();
      Rig.await("the query", () -> !Answer.of(watcher, sleeping).rows().isEmpty());
      Scratch.execute(operator, "KILL QUERY " + id);
    }
    assertThatThrownBy(victim::get).hasMessageContaining("interrupted");
    assertThat(rig.isClosed()).as("closed for an operator who cannot see it").isFalse();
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
    add(subject, "root", work);
  }

  private void add(Subject subject, String user, Case work) throws Exception {
    Rig rig = new Rig(subject.database, subject.way, user);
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
      assertAll(threads.invokeAll(cases).stream().map(result -> result::get));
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
