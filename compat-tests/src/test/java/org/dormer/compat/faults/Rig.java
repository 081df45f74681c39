package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.driver.Release;
import org.dormer.compat.relay.TestRelay;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Settings;

/** A connection through Dormer with a budget, a disk and, to a server, a forwarder of its own. */
final class Rig implements AutoCloseable {
  /** What a statement did: its rows or the table that it left, and its error if it failed. */
  record Outcome(List<String> rows, Throwable error) {}

  private static final Pattern PORT = Pattern.compile("(?<=127\\.0\\.0\\.1:)\\d+");

  final Disk disk = new Disk();
  final Connection connection;

  /** Null on SQLite. */
  final Forwarder forwarder;

  /** That of the latest {@link #run}. */
  volatile Statement statement;

  int timeoutSeconds;

  /** Null unless that is the way. */
  private final TestRelay relay;

  private final Scratch database;
  private final MemoryBudget budget;
  private final Path directory = Files.createTempDirectory("dormer-test-");

  Rig(Scratch database) throws Exception {
    this(database, Way.DRIVER);
  }

  Rig(Scratch database, Way way) throws Exception {
    this(database, way, "root");
  }

  /** Under an account of the test's own, which has no password. */
  Rig(Scratch database, Way way, String user) throws Exception {
    this(database, way, user, 32 << 10);
  }

  Rig(Scratch database, long memory) throws Exception {
    this(database, Way.DRIVER, "root", memory);
  }

  private Rig(Scratch database, Way way, String user, long memory) throws Exception {
    this.database = database;
    budget = new MemoryBudget(memory);
    String url =
        database
            .url(Account.OWNER)
            .replace("jdbc:dormer:", "jdbc:")
            .replace("user=root", "user=" + user);
    Matcher port = PORT.matcher(url);
    forwarder = port.find() ? new Forwarder(Integer.parseInt(port.group())) : null;
    relay = way == Way.RELAY ? new TestRelay().spilling(budget, disk.mount(directory)) : null;
    if (forwarder == null) {
      connection = wrap(database.connectWithoutDormer(Account.OWNER));
    } else if (relay == null) {
      Release release = way == Way.OLD_DRIVER ? Release.CONNECTOR_J_5 : Release.CONNECTOR_J;
      connection = wrap(release.open(port.replaceFirst(String.valueOf(forwarder.port()))));
    } else {
      connection =
          DriverManager.getConnection(
              port.replaceFirst(String.valueOf(relay.start(forwarder.port()))));
    }
  }

  /** An option's text can only name a directory of the default file system. */
  private Connection wrap(Connection vendor) throws ReflectiveOperationException {
    Constructor<?> wrap =
        Class.forName("org.dormer.driver.DormerConnection")
            .getDeclaredConstructor(Connection.class, Settings.class);
    wrap.setAccessible(true);
    return (Connection)
        wrap.newInstance(
            vendor,
            new Settings(Mode.ALWAYS, budget, disk.mount(directory), Long.MAX_VALUE, false, true));
  }

  /** Another client of the relay. */
  Connection connectToRelay(String user) throws SQLException {
    return DriverManager.getConnection(
        connection.getMetaData().getURL().replaceFirst("/\\w+\\?user=\\w+", "/?user=" + user));
  }

  /** A relay's client learns that its connection has ended only when it uses it. */
  boolean isClosed() throws SQLException {
    return relay == null ? connection.isClosed() : !connection.isValid(20);
  }

  /** The rows of a run that nothing disturbs, and that does not spill. */
  static List<String> expected(Scratch database, Workload workload) throws Exception {
    try (Rig rig = new Rig(database, 1L << 30)) {
      Outcome outcome = rig.run(workload);
      assertThat(outcome.error()).isNull();
      return outcome.rows();
    }
  }

  /** Runs a statement to its end or its error. A write is then read back, and undone. */
  Outcome run(Workload workload) throws Exception {
    return run(workload, () -> {});
  }

  /** Tells when the statement has ended, before a write is read back. */
  Outcome run(Workload workload, Runnable ended) throws Exception {
    List<String> rows = new ArrayList<>();
    SQLException error = null;
    try (Statement running = connection.createStatement()) {
      statement = running;
      running.setQueryTimeout(timeoutSeconds);
      if (workload.writes()) {
        running.executeUpdate(workload.sql);
      } else {
        read(running.executeQuery(workload.sql), rows);
      }
    } catch (SQLException e) {
      error = e;
    } finally {
      ended.run();
    }
    return new Outcome(workload.writes() ? takeLog() : rows.stream().sorted().toList(), error);
  }

  static void read(ResultSet result, List<String> into) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    while (result.next()) {
      StringBuilder row = new StringBuilder();
      for (int column = 1; column <= width; column++) {
        row.append(result.getString(column)).append(' ');
      }
      into.add(row.toString());
    }
  }

  private List<String> takeLog() throws SQLException {
    // Rows that a dead connection has locked are read once its transaction has ended.
    String lock = forwarder == null ? "" : " FOR UPDATE";
    List<String> log = Answer.of(database.vendor(), "SELECT * FROM log ORDER BY id" + lock).lines();
    if (!log.equals(Workload.UNTOUCHED_LOG)) {
      database.execute("DELETE FROM log", Workload.FILL_LOG);
    }
    return log;
  }

  /** The answer is right, or there is an error. Only a lost connection may hide a whole write. */
  void assertRightOrFailed(Workload workload, Outcome outcome, List<String> expected, String when)
      throws Exception {
    boolean right = outcome.rows().equals(expected);
    if (outcome.error() == null) {
      assertThat(right).as("right answer %s", when).isTrue();
    } else if (workload.writes() && !(right && isClosed())) {
      assertThat(outcome.rows().equals(Workload.UNTOUCHED_LOG))
          .as("no change after %s %s", outcome.error(), when)
          .isTrue();
    }
    assertNothingLeft(when);
  }

  /** Everything that a statement can hold is back where it started. */
  void assertNothingLeft(String when) throws Exception {
    if (relay != null) { // It may still be tidying up when its client has the answer, or has left.
      await("the relay at rest " + when, () -> budget.reserved() == 0 && disk.files.isEmpty());
    }
    assertThat(budget.reserved()).as("reserved memory %s", when).isZero();
    assertThat(disk.files).as("open spill files %s", when).isEmpty();
    assertThat(directory).as("spill files %s", when).isEmptyDirectory();
    await(
        "no thread " + when,
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("dormer-watchdog")));
    if (forwarder == null) {
      assertNothingLeftOnSqlite(when);
    } else {
      assertNothingLeftOnServer(when);
    }
  }

  private void assertNothingLeftOnSqlite(String when) throws SQLException {
    database.execute("BEGIN EXCLUSIVE", "ROLLBACK"); // Any unfinished statement holds a lock.
    if (!connection.isClosed()) {
      assertThat(Answer.of(connection, "SELECT name FROM sqlite_temp_master").lines())
          .as("temporary tables %s", when)
          .isEmpty();
      execute("BEGIN"); // It fails within a transaction.
      execute("ROLLBACK");
    }
  }

  private void assertNothingLeftOnServer(String when) throws Exception {
    int open = isClosed() ? 0 : 1;
    await("no other socket " + when, () -> forwarder.connections() == open);
    // MariaDB shows an idle connection as Killed until its next command.
    String busy =
        "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND command <> 'Sleep' AND (state <> '' OR info IS NOT NULL) AND id <> CONNECTION_ID()";
    await("no running query " + when, () -> Answer.of(database.vendor(), busy).rows().isEmpty());
    if (open == 1) {
      assertThat(Answer.of(connection, "SELECT @@autocommit + 0, SLEEP(0.001)").lines())
          .as("autocommit, and no kill pending, %s", when)
          .containsExactly("(1, 0)");
      execute("SET TRANSACTION READ WRITE"); // It fails within a transaction.
      assertThat(count("Com_create%table"))
          .as("temporary tables %s", when)
          .isEqualTo(count("Com_drop%table"));
      assertThat(count("Com_stmt_close"))
          .as("prepared statements %s", when)
          .isBetween(count("Com_stmt_execute"), count("Com_stmt_prepare"));
    }
  }

  private long count(String counters) throws SQLException {
    long sum = 0;
    try (Statement show = connection.createStatement();
        ResultSet result = show.executeQuery("SHOW SESSION STATUS LIKE '" + counters + "'")) {
      while (result.next()) {
        sum += result.getLong(2);
      }
    }
    return sum;
  }

  void execute(String sql) throws SQLException {
    try (Statement other = connection.createStatement()) {
      other.execute(sql);
    }
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
    while (!condition.call()) {
      assertThat(System.nanoTime() < deadline).as(what).isTrue();
      Thread.sleep(2);
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    try (forwarder;
        relay) {
      connection.close();
    }
    Files.delete(directory);
  }
}
