package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The driver and the relay recover alike from what MySQL 5.7 fails at, and answer as 8.4 does. */
class DriverAndRelayTest {
  private static final String PREPARED = "useServerPrepStmts=true&emulateUnsupportedPstmts=false";

  /** A condition that holds only if the parameter keeps its value and type. */
  private record Binding(String condition, Object value) {}

  @RegisterExtension
  static final Comparison mysql =
      Comparison.mysql(
          "CREATE TABLE t (id INT PRIMARY KEY, f FLOAT, s VARCHAR(9))",
          "INSERT INTO t VALUES (1, 1.1, 'a''\\\\?{'), (2, 1.1, 'a''\\\\?{')",
          "CREATE TABLE log (v VARCHAR(30))",
          "CREATE PROCEDURE killed() SIGNAL SQLSTATE '70100' SET MYSQL_ERRNO = 1317",
          "CREATE PROCEDURE timed_out() SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = 1205");

  /** Its rows are random, and JSON is read twice, so they are first copied to a temporary table. */
  private static final String STORES_ITS_ROWS =
      "INSERT INTO log SELECT CONCAT(id / ?, JSON_TYPE(LAG(JSON_ARRAY(id), 0) OVER (ORDER BY id)))"
          + " FROM t WHERE RAND() < 2";

  private final TestRelay relay = new TestRelay();
  private Forwarder forwarder;

  @BeforeEach
  void startForwarder() throws Exception {
    forwarder = new Forwarder(Server.MYSQL_5_7.port());
    mysql.execute("DELETE FROM log");
  }

  @AfterEach
  void stop() throws Exception {
    relay.close();
    forwarder.close();
  }

  private Connection connect(Way way, String options) throws Exception {
    String url = mysql.old().url(Account.OWNER) + "&" + PREPARED + options;
    int port = way == Way.RELAY ? relay.start(forwarder.port()) : forwarder.port();
    return DriverManager.getConnection(
        (way == Way.RELAY ? url.replace("dormer:", "") : url)
            .replaceFirst(":\\d+/", ":" + port + "/"));
  }

  @ParameterizedTest
  @EnumSource(names = {"DRIVER", "RELAY"})
  void aColumnThatPreparingLosesIsFoundAsText(Way way) throws Exception {
    Connection modern = mysql.modern().connectWithoutDormer(Account.OWNER, PREPARED.split("&"));
    try (Connection old = connect(way, "")) {
      for (Binding binding :
          List.of(
              new Binding("id <= ?", 2),
              new Binding("id < ?", new BigDecimal("2.5")),
              new Binding("CONCAT(1 / ?) = '0.3333333333333333'", 3.0),
              new Binding("f = ?", 1.1f),
              new Binding("s = ?", "a'\\?{"),
              new Binding("? = '2020-1-5'", Date.valueOf("2020-01-05")),
              new Binding("? = '2020-1-5 1:2:3.5'", Timestamp.valueOf("2020-01-05 01:02:03.5")),
              new Binding("? = TIME '1:2:3'", Time.valueOf("01:02:03")))) {
        String sql =
            "WITH a AS (SELECT t.*, id + 1 k FROM t), b AS (SELECT id, f, s, k j FROM a ORDER BY j)"
                + " SELECT id, RANK() OVER (ORDER BY id) FROM b WHERE '?' <> '' AND "
                + binding.condition();
        Answer expected = Answer.ofPrepared(modern, sql, binding.value());
        assertThat(expected.rows()).as(sql).hasSize(2);
        assertThat(Answer.ofPrepared(old, sql, binding.value()).differenceFrom(expected, false))
            .as(sql)
            .isEmpty();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "DRIVER, ''",
    "RELAY, ''",
    "DRIVER, NO_BACKSLASH_ESCAPES",
    "RELAY, NO_BACKSLASH_ESCAPES"
  })
  void aStatementRunsOnceTheServerPreparesNoMore(Way way, String mode) throws Exception {
    try (Connection old = connect(way, "&sessionVariables=sql_mode='" + mode + "'");
        PreparedStatement query =
            old.prepareStatement(
                "SELECT RANK() OVER (ORDER BY id) FROM t WHERE s = ? AND id > ?")) {
      forwarder.replace("\u0016SELECT", "\u007fSELECT"); // COM_STMT_PREPARE becomes unknown.
      query.setString(1, "a'\\?{");
      query.setInt(2, 0);
      List<String> rows = new ArrayList<>();
      Rig.read(query.executeQuery(), rows);
      assertThat(rows).containsExactly("1 ", "2 ");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DRIVER", "RELAY"})
  void aParameterKeepsItsTypeInATemporaryTable(Way way) throws Exception {
    try (Connection old = connect(way, "")) {
      write(old);
      assertThat(Answer.of(old, "SELECT * FROM log").lines())
          .containsExactly("('0.3333333333333333ARRAY')", "('0.6666666666666666ARRAY')");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DRIVER", "RELAY"})
  void aKillDoesNotKeepTheSessionFromBeingRestored(Way way) throws Exception {
    try (Connection old = connect(way, "")) {
      forwarder.replaceOnce("SET autocommit = 1", "CALL killed()");
      write(old);
      assertThat(Answer.of(old, "SELECT @@autocommit + 0, COUNT(*) FROM log").lines())
          .containsExactly("(1, 2)");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DRIVER", "RELAY"})
  void aLockTimeoutIsNotTakenForAMissingRight(Way way) throws Exception {
    try (Connection old = connect(way, "")) {
      forwarder.replaceOnce("CREATE TEMPORARY TABLE", "CALL timed_out() #");
      assertThatThrownBy(() -> Scratch.execute(old, STORES_ITS_ROWS.replace("?", "3")))
          .hasFieldOrPropertyWithValue("errorCode", 1205);
      assertThat(Answer.of(old, "SELECT * FROM log").rows()).isEmpty();
    }
  }

  private static void write(Connection connection) throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement(STORES_ITS_ROWS)) {
      insert.setDouble(1, 3);
      assertThat(insert.executeUpdate()).isEqualTo(2);
    }
  }
}
