package org.dormer.compat.overlap;

import static java.sql.Connection.TRANSACTION_READ_COMMITTED;
import static java.sql.Connection.TRANSACTION_READ_UNCOMMITTED;
import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;
import static java.sql.Connection.TRANSACTION_SERIALIZABLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Sqlite;
import org.dormer.compat.standard.Database;
import org.dormer.compat.standard.Release;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated statements on SQLite and the standard backends. Current SQLite gives the outcomes. */
@Timeout(1800)
class EmbeddedOverlapTest {
  private static final String[] SCHEMA = Scenario.schema("").toArray(String[]::new);
  private static final List<Integer> LEVELS =
      List.of(
          TRANSACTION_READ_UNCOMMITTED,
          TRANSACTION_READ_COMMITTED,
          TRANSACTION_REPEATABLE_READ,
          TRANSACTION_SERIALIZABLE);

  @RegisterExtension static final Scratch modern = Scratch.on(Sqlite.CURRENT).with(SCHEMA);

  @ParameterizedTest
  @ValueSource(strings = {"WAL", "DELETE"})
  void sqlite(String journal) throws Exception {
    try (Scratch database = Scratch.onSqliteOfClassPath().with(SCHEMA)) {
      database.execute("PRAGMA journal_mode = " + journal, "PRAGMA busy_timeout = 60000");
      check(
          database.connectWithoutDormer(Account.OWNER),
          database.vendor(),
          List.of(TRANSACTION_SERIALIZABLE),
          false);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "DERBY_10_14, false,",
    "HSQLDB, false, SET DATABASE TRANSACTION CONTROL LOCKS",
    "HSQLDB, true, SET DATABASE TRANSACTION CONTROL MVCC",
    "H2_1_4, false, SET LOCK_TIMEOUT 60000",
    "H2_2, true, SET LOCK_TIMEOUT 60000"
  })
  void standard(Release release, boolean multiversion, String setting) throws Exception {
    try (Database database = release.create(false)) {
      Connection other = database.connectWithoutDormer();
      for (String sql : setting == null ? List.<String>of() : List.of(setting)) {
        Scratch.execute(other, sql);
      }
      for (String sql : SCHEMA) {
        Scratch.execute(other, sql);
      }
      check(database.connectWithoutDormer(), other, LEVELS, multiversion);
    }
  }

  /**
   * Where no lock can keep a row from being inserted, only a transaction of Dormer's is isolated.
   */
  private static void check(
      Connection tested, Connection other, List<Integer> levels, boolean multiversion)
      throws Exception {
    GatedSession session = new GatedSession(tested);
    boolean sqlite = tested.getMetaData().getDatabaseProductName().equals("SQLite");
    List<String> faults = new ArrayList<>();
    for (long seed : Overlap.seeds(12).toArray()) {
      Random random = Overlap.random(seed);
      Scenario scenario = Scenario.portable(random);
      int level = Scenario.pick(levels, random);
      tested.setAutoCommit(true);
      tested.setTransactionIsolation(level);
      tested.setAutoCommit(random.nextBoolean() || (multiversion && !scenario.isQuery()));
      String setting =
          "seed %d, level %d, autocommit=%s".formatted(seed, level, tested.getAutoCommit());
      try {
        new Overlap(tested, session, session.gate, other)
            .check(
                sqlite ? scenario.withLimit() : scenario,
                Overlap.allowed(scenario.withLimit(), modern.vendor()),
                setting,
                random);
      } catch (AssertionError fault) {
        faults.add("\n" + fault.getMessage().replaceAll("\\s+", " "));
      }
    }
    assertThat(faults).isEmpty();
  }
}
