package org.dormer.compat.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.proxy.protocol.Capability.DEPRECATE_EOF;
import static org.dormer.proxy.protocol.Capability.MULTI_STATEMENTS;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.server.QueryReport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What has no counterpart in a conversation with MySQL 8.4. */
@Timeout(120)
class ServersTest {
  /** Ten billion pairs for Dormer to try, while the backend is idle. */
  private static final String ENDLESS =
      """
      WITH n AS (SELECT ROW_NUMBER() OVER () i FROM d a, d b, d c, d e, d f)
      SELECT a.i FROM n a JOIN n b ON a.i + b.i < 1\
      """;

  @RegisterExtension static final Scratch old = Scratch.on(Server.MYSQL_5_7).with(digits());
  @RegisterExtension static final Scratch modern = Scratch.on(Server.MYSQL_8_4);
  @RegisterExtension static final Scratch mariadb = Scratch.on(Server.MARIADB);

  @AutoClose private final TestRelay relay = new TestRelay();

  private static String[] digits() {
    return new String[] {
      "CREATE TABLE d (x INT)",
      "INSERT INTO d VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)"
    };
  }

  @ParameterizedTest
  @CsvSource({"MYSQL_5_7, false", "MYSQL_5_7, true", "MARIADB, false", "MARIADB, true"})
  void ordinaryCommandsGetTheBackendsOwnReplies(Server server, boolean deprecateEof)
      throws Exception {
    String database = (server == Server.MARIADB ? mariadb : old).vendor().getCatalog();
    long capabilities = MULTI_STATEMENTS | (deprecateEof ? DEPRECATE_EOF : 0);
    try (Splitter back = new Splitter(server.port());
        Splitter front = new Splitter(relay.start(back.port()));
        WireClient direct = WireClient.loggedIn(server.port(), database, capabilities);
        WireClient relayed = WireClient.loggedIn(front.port(), database, capabilities)) {
      assertThat(ordinaryWork(relayed))
          .contains("1|a", "error 1242")
          .isEqualTo(ordinaryWork(direct));
      assertThat(relayed.row("SELECT CONNECTION_ID()"))
          .isEqualTo("" + relayed.greeting.connectionId());
      assertThat(relay.reports).isEmpty();
    }
  }

  private static List<String> ordinaryWork(WireClient client) throws IOException {
    List<String> heard = new ArrayList<>();
    client.file = "1\ta\n2\tb\n";
    for (String sql :
        List.of(
            "CREATE TEMPORARY TABLE f (x INT, `window` TEXT); LOAD DATA LOCAL INFILE 'f' INTO TABLE"
                + " f",
            "SELECT * FROM f; SELECT x, COUNT(*) FROM f GROUP BY x WITH ROLLUP",
            "SELECT x, (SELECT 1 UNION SELECT x) FROM f",
            "SELECT 1 / 0, '\377 RANK() OVER ()' AS b; SHOW WARNINGS",
            "")) {
      heard.addAll(client.query(sql));
    }
    int id = client.prepare("SELECT `window`, ? FROM f");
    client.send(CommandCode.SEND_LONG_DATA, id, "0000 6162");
    client.send(CommandCode.EXECUTE, id, "01 01000000 00 01 fd00");
    heard.addAll(client.reply(true));
    client.send(CommandCode.FETCH, id, "09000000");
    heard.addAll(client.rows(true));
    client.send(CommandCode.CLOSE_STATEMENT, id, "");
    client.send(CommandCode.FIELD_LIST, "f\0");
    heard.add(client.rows(true).size() + " fields");
    client.send(CommandCode.STATISTICS, "");
    heard.add(new String(client.read(), 0, 6, US_ASCII));
    client.writeCommand(new byte[] {0x70});
    heard.addAll(client.reply(false));
    return heard;
  }

  @Test
  void aFileCanBeLoadedInAScriptWithAWindow() throws Exception {
    try (WireClient client = connect(relay.start(Server.MYSQL_5_7.port()), old, MULTI_STATEMENTS)) {
      client.file = "3\n4\n";
      assertThat(
              client.query(
                  "CREATE TEMPORARY TABLE f (x INT); LOAD DATA LOCAL INFILE 'f' INTO TABLE f;"
                      + " SELECT x, SUM(x) OVER () FROM f"))
          .contains("3|7", "4|7");
    }
  }

  @Test
  void whatDormersOwnQueriesChangeIsRefusedRatherThanMisreported() throws Exception {
    String sql = "SELECT @@character_set_results, RANK() OVER ()";
    try (WireClient client = connect(relay.start(Server.MYSQL_5_7.port()), old, 0)) {
      assertThat(client.row(sql)).isEqualTo("utf8mb4|1");
      assertThat(client.row("SELECT FOUND_ROWS(), RANK() OVER ()")).isEqualTo("error 1235");
      client.query("SET NAMES latin1");
      assertThat(client.row(sql)).isEqualTo("error 1235");
      assertThat(client.row("SELECT @@character_set_results")).isEqualTo("latin1");
    }
  }

  @Test
  void anExecutionSentAheadRunsTheStatementBeforeItOrNone() throws Exception {
    try (WireClient client = connect(relay.start(Server.MARIADB.port()), mariadb, 0)) {
      for (String sql :
          List.of("SELECT 7", "SELECT RANK() OVER ()", "SELECT 7", "SELECT RANK() OVER missing")) {
        client.send(CommandCode.PREPARE, sql);
        client.send(CommandCode.EXECUTE, -1, "00 01000000");
        boolean valid = !sql.endsWith("missing");
        if (valid) {
          client.prepared();
        } else {
          assertThatThrownBy(client::prepared).hasMessage("error 3579");
        }
        client.sequence = 1;
        assertThat(client.reply(true).get(0))
            .isEqualTo(valid ? "[" + sql.substring(7) + "]" : "error 1243");
      }
    }
  }

  @Test
  void mariaDbsDriverReadsItsExtendedTypes() throws Exception {
    mariadb.execute("CREATE TABLE j (v JSON)", "INSERT INTO j VALUES ('[1]')");
    String url =
        "jdbc:mariadb://127.0.0.1:%d/%s?sslMode=disable&useServerPrepStmts=true"
            .formatted(relay.start(Server.MARIADB.port()), mariadb.vendor().getCatalog());
    try (Connection connection = DriverManager.getConnection(url, "root", "");
        var statement = connection.prepareStatement("SELECT v, RANK() OVER () FROM j");
        var rows = statement.executeQuery()) {
      assertThat(rows.getMetaData().getColumnTypeName(1)).isEqualTo("JSON");
      assertThat(rows.next()).isTrue();
      assertThat(rows.getLong(2)).isOne();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {Peer.LONGEST - 1, Peer.LONGEST, Peer.LONGEST + 1})
  void aRowOfDormersMayFillItsPackets(int length) throws Exception {
    int text = length - "\375lll\0011".length();
    try (WireClient client = connect(relay.start(Server.MARIADB.port()), mariadb, DEPRECATE_EOF)) {
      String row = client.row("SELECT REPEAT(_binary 'x', %d), RANK() OVER ()".formatted(text));
      assertThat(row.equals("x".repeat(text) + "|1")).isTrue();
    }
  }

  @Test
  void theTextsOfPreparedWindowsAreBounded() throws Exception {
    relay.maxStatementBytes = 1000;
    String sql = "SELECT RANK() OVER () /*" + " ".repeat(600) + "*/";
    try (WireClient client = connect(relay.start(Server.MARIADB.port()), mariadb, 0)) {
      int first = client.prepare(sql);
      assertThatThrownBy(() -> client.prepare(sql)).hasMessage("error 1461");
      client.send(CommandCode.CLOSE_STATEMENT, first, "");
      assertThat(client.prepare(sql)).isNotEqualTo(first);
    }
  }

  @Test
  void killingAClientThatHasStoppedReadingFreesItsResult() throws Exception {
    try (WireClient stalled = connect(relay.start(Server.MARIADB.port()), mariadb, 0);
        WireClient operator = connect(Server.MARIADB.port(), mariadb, 0)) {
      stalled.send(
          CommandCode.QUERY, "SELECT REPEAT('x', 10000), RANK() OVER () FROM seq_1_to_2500");
      stalled.read();
      Thread.sleep(300); // For the sockets' buffers to fill.
      operator.query("KILL " + stalled.greeting.connectionId());
      relay.disconnections.acquire();
      assertThat(relay.memory.reserved()).isZero();
    }
  }

  @Test
  void aReportCountsRowsAndSpilledBytes() throws Exception {
    relay.memory = new MemoryBudget(1 << 10);
    try (WireClient client = connect(relay.start(Server.MARIADB.port()), mariadb, 0)) {
      client.query(
          "SELECT seq FROM (SELECT seq, SUM(seq) OVER (ORDER BY -seq) s FROM seq_1_to_20000) d"
              + " WHERE s < 40000");
      QueryReport report = relay.reports.take();
      assertThat(report.connectionId()).isEqualTo(client.greeting.connectionId());
      assertThat(report.stats().rowsPulled()).isEqualTo(20_000);
      assertThat(report.rows()).isEqualTo(2);
      assertThat(report.stats().bytesSpilled()).isPositive();
    }
  }

  @Test
  void killQueryStopsLocalWorkOnceTheBackendApproves() throws Exception {
    int port = relay.start(Server.MYSQL_5_7.port());
    try (WireClient victim = connect(port, old, 0);
        WireClient owner = connect(port, old, 0);
        WireClient stranger = connect(port, old, 0)) {
      stranger.send(CommandCode.CHANGE_USER, "reader\0\0\0\55\0mysql_native_password\0");
      stranger.authenticate();
      startEndlessWork(victim, owner);
      String kill = "/* stop */ KILL QUERY " + victim.greeting.connectionId();
      assertThat(stranger.row(kill)).isEqualTo("error 1095");
      assertThat(relay.reports.poll(200, MILLISECONDS)).isNull();
      owner.query(kill);
      assertThat(victim.reply(false)).containsExactly("error 1317");
      assertThat(victim.row("SELECT @@autocommit, COUNT(*) FROM d")).isEqualTo("1|10");
      assertThat(relay.memory.reserved()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEndOfEitherLegStopsLocalWork(boolean backend) throws Exception {
    int port = relay.start(Server.MYSQL_5_7.port());
    try (WireClient victim = connect(port, old, 0);
        WireClient other = connect(port, old, 0)) {
      startEndlessWork(victim, other);
      if (backend) {
        other.query("KILL " + victim.greeting.connectionId());
        assertThat(victim.reply(false)).containsExactly("error 1152");
      } else {
        victim.close();
      }
      assertThat(relay.reports.take().errorCode()).isEqualTo(1152);
      assertThat(relay.memory.reserved()).isZero();
    }
  }

  @Test
  void aClientThatLeavesFreesItsCursorsAndItsUnreadResult() throws Exception {
    String large = "SELECT REPEAT('x', 1000), RANK() OVER () FROM seq_1_to_30000";
    try (WireClient client = connect(relay.start(Server.MARIADB.port()), mariadb, 0)) {
      client.send(CommandCode.EXECUTE, client.prepare(large), "01 01000000");
      client.reply(true);
      assertThat(relay.memory.reserved()).isPositive();
      client.send(CommandCode.QUERY, large);
      client.read();
    }
    relay.disconnections.acquire();
    assertThat(relay.memory.reserved()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "caching_sha2_password, REQUIRED",
    "caching_sha2_password, DISABLED",
    "sha256_password, REQUIRED",
    "sha256_password, DISABLED"
  })
  void theBackendChecksPasswordsOverTlsOrRsa(String plugin, String mode) throws Exception {
    String user = "dormer_" + UUID.randomUUID().toString().substring(0, 8);
    modern.execute(
        "CREATE USER %s@localhost IDENTIFIED WITH %s BY 'right'".formatted(user, plugin));
    String url =
        "jdbc:mysql://127.0.0.1:%d/?allowPublicKeyRetrieval=true&sslMode=%s"
            .formatted(relay.start(Server.MYSQL_8_4.port()), mode);
    try {
      assertThatThrownBy(() -> DriverManager.getConnection(url, user, "wrong"))
          .hasMessageContaining("Access denied");
      // The second login finds the password in the server's cache.
      for (int login = 0; login < 2; login++) {
        try (Connection connection = DriverManager.getConnection(url, user, "right")) {
          assertThat(Answer.of(connection, "SELECT RANK() OVER ()").lines()).containsExactly("(1)");
          assertThat(
                  Answer.of(connection, "SHOW STATUS LIKE 'Ssl_version'")
                      .lines()
                      .get(0)
                      .contains("TLS"))
              .isEqualTo(mode.equals("REQUIRED"));
        }
      }
    } finally {
      modern.execute("DROP USER " + user + "@localhost");
    }
  }

  private void startEndlessWork(WireClient victim, WireClient observer) throws Exception {
    victim.send(CommandCode.QUERY, ENDLESS);
    String state =
        "SELECT command, time > 0 FROM information_schema.processlist WHERE id = "
            + victim.greeting.connectionId();
    while (relay.memory.reserved() == 0 || !observer.row(state).equals("Sleep|1")) {
      assertThat(relay.reports).isEmpty();
      Thread.sleep(100);
    }
  }

  private static WireClient connect(int port, Scratch database, long capabilities)
      throws IOException, SQLException {
    return WireClient.loggedIn(port, database.vendor().getCatalog(), capabilities);
  }
}
