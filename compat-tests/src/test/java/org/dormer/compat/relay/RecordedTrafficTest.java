package org.dormer.compat.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.compat.Scratch.execute;

import com.mysql.cj.jdbc.JdbcConnection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.clients.Login;
import org.dormer.compat.clients.Program;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.Greeting;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Real clients talk to real servers, and both sides of the relay are recorded. The recordings are
 * equal but for the capabilities in the greeting and in the login: the relay takes out those that
 * would change the packets, and sets the one for TLS by its own settings.
 */
@Timeout(120)
class RecordedTrafficTest {
  private static final String PROCEDURE =
      "CREATE PROCEDURE p(INOUT x INT) BEGIN SELECT x; SELECT 'a', 'b'; SET x = 2 * x; END";

  /** Most hold a word that makes the relay read the statement before it lets it by. */
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT id, COUNT(*) FROM t GROUP BY id WITH ROLLUP",
          "SELECT 'it\\'s RANK() OVER ()', `window` FROM t /* SUM(x) OVER () */",
          "SELECT SQL_CALC_FOUND_ROWS id FROM t LIMIT 1",
          "SELECT FOUND_ROWS(), ROW_COUNT(), 1 / 0",
          "SHOW WARNINGS",
          "INSERT INTO t (`window`) VALUES ('é😀 with'), ('" + "x".repeat(300_000) + "')");

  private static final List<String> FAILURES =
      List.of(
          "SELECT `é` FROM t",
          "SELECT 'over' FROM",
          "SELECT id, (SELECT 1 UNION SELECT id), 'over' FROM t",
          "KILL QUERY 4000000000");

  @RegisterExtension static final Scratch old = Scratch.on(Server.MYSQL_5_7).with(PROCEDURE);
  @RegisterExtension static final Scratch modern = Scratch.on(Server.MYSQL_8_4).with(PROCEDURE);
  @RegisterExtension static final Scratch mariadb = Scratch.on(Server.MARIADB).with(PROCEDURE);

  @AutoClose private final TestRelay relay = new TestRelay();
  @TempDir private Path directory;

  private interface Conversation {
    void hold(int port, String database) throws Exception;
  }

  @ParameterizedTest
  @CsvSource({
    "MYSQL_5_7, mysql, ''",
    "MYSQL_5_7, mysql, useCursorFetch=true",
    "MYSQL_5_7, mariadb, useServerPrepStmts=true",
    "MYSQL_8_4, mysql, useCursorFetch=true&trackSessionState=true",
    "MARIADB, mariadb, useServerPrepStmts=true",
  })
  void aDriversWork(Server server, String scheme, String options) throws Exception {
    List<byte[]> sent =
        assertUnchanged(
            server,
            (port, database) -> {
              try (Connection connection = connect(scheme, port, database, options)) {
                execute(connection, "CREATE TEMPORARY TABLE t (id SERIAL, `window` LONGBLOB)");
                // MySQL 8 takes no files by default, and its refusal is relayed instead.
                if (server == Server.MYSQL_8_4) {
                  assertThatThrownBy(() -> execute(connection, load()))
                      .hasMessageContaining("local data");
                } else {
                  execute(connection, load());
                }
                sendTexts(connection);
                prepare(connection);
                if (scheme.equals("mysql")) {
                  changeUser(connection.unwrap(JdbcConnection.class));
                } else {
                  connection.unwrap(org.mariadb.jdbc.Connection.class).reset();
                }
                assertThat(connection.isValid(0)).isTrue();
              }
            });
    if (options.contains("useCursorFetch")) {
      assertThat(
              sent.stream()
                  .filter(packet -> packet[3] == 0)
                  .map(packet -> CommandCode.of(payload(packet))))
          .contains(
              CommandCode.SEND_LONG_DATA,
              CommandCode.FETCH,
              CommandCode.CHANGE_USER,
              CommandCode.RESET_CONNECTION);
    }
  }

  /** The server takes no more than 16 MB, which is one byte more than a packet holds. */
  @Test
  void messagesThatFillTheirPackets() throws Exception {
    List<byte[]> sent =
        assertUnchanged(
            Server.MARIADB,
            (port, database) -> {
              try (Connection connection = connect("mysql", port, database, "")) {
                for (int length : new int[] {Peer.LONGEST - 1, Peer.LONGEST}) {
                  execute(connection, "DO 1 -- " + "x".repeat(length - "\3DO 1 -- ".length()));
                  execute(
                      connection, "SELECT REPEAT('x', %d)".formatted(length - "\375lll".length()));
                }
              }
            });
    assertThat(sent.stream().map(packet -> packet.length - 4)).containsSequence(Peer.LONGEST, 0);
  }

  @Test
  void theCommandLine() throws Exception {
    String script =
        String.join(
            ";\n",
            "CREATE TEMPORARY TABLE t (id SERIAL, `window` LONGBLOB)",
            load(),
            String.join(";\n", STATEMENTS),
            String.join(";\n", FAILURES),
            "CALL p(@x)",
            "USE information_schema",
            "SELECT 'the end';\nstatus\n");
    assertUnchanged(
        Server.MYSQL_5_7,
        (port, database) -> {
          List<String> arguments =
              new Login(port, "root", "", database)
                  .commandLine("--skip-ssl", "--force", "--comments", "--local-infile");
          assertThat(Program.MARIADB.run(arguments, script).output()).contains("the end", "Uptime");
        });
  }

  private static Connection connect(String scheme, int port, String database, String options)
      throws SQLException {
    return DriverManager.getConnection(
        "jdbc:%s://127.0.0.1:%d/%s?user=root&sslMode=DISABLED&socketTimeout=60000&allowPublicKeyRetrieval=true&allowMultiQueries=true&allowLoadLocalInfile=true&useResetConnection=true&%s"
            .formatted(scheme, port, database, options));
  }

  private String load() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("rows"),
            ("SELECT RANK() OVER ()" + "x".repeat(999) + "\n").repeat(200));
    return "LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE t (`window`)";
  }

  private static void sendTexts(Connection connection) throws SQLException {
    for (String sql : STATEMENTS) {
      execute(connection, sql);
    }
    execute(connection, String.join("; ", STATEMENTS));
    for (String sql : FAILURES) {
      assertThatThrownBy(() -> execute(connection, sql)).isInstanceOf(SQLException.class);
      assertThatThrownBy(() -> execute(connection, "SELECT 'with'; " + sql + "; SELECT 2"))
          .isInstanceOf(SQLException.class);
    }
    for (String sql : List.of("SELECT `é` FROM t", "SELECT 'over' FROM")) {
      assertThatThrownBy(() -> Answer.ofPrepared(connection, sql))
          .isInstanceOf(SQLSyntaxErrorException.class);
    }
  }

  private static void prepare(Connection connection) throws SQLException {
    byte[] noise = new byte[1 << 20];
    new Random(1).nextBytes(noise);
    connection.setAutoCommit(false);
    try (PreparedStatement insert =
            connection.prepareStatement(
                "INSERT INTO t (`window`) VALUES (?)", Statement.RETURN_GENERATED_KEYS);
        PreparedStatement select =
            connection.prepareStatement(
                "SELECT `window`, FOUND_ROWS() FROM t WHERE id > ? ORDER BY id");
        CallableStatement call = connection.prepareCall("{call p(?)}")) {
      insert.setString(1, "é");
      insert.addBatch();
      insert.setNull(1, Types.BLOB);
      insert.addBatch();
      insert.executeBatch();
      insert.setBinaryStream(1, new ByteArrayInputStream(noise));
      insert.execute();

      select.setFetchSize(50);
      for (int least = 0; least < 2; least++) {
        select.setInt(1, least);
        byte[] last = null;
        for (ResultSet rows = select.executeQuery(); rows.next(); ) {
          last = rows.getBytes(1);
        }
        assertThat(Arrays.mismatch(last, noise)).isNegative();
      }

      call.setInt(1, 21);
      call.registerOutParameter(1, Types.INTEGER);
      call.execute();
      assertThat(call.getInt(1)).isEqualTo(42);
    }
    connection.rollback();
  }

  private static void changeUser(JdbcConnection connection) throws SQLException {
    connection.resetServerState();
    connection.changeUser("reader", "");
    assertThat(Answer.of(connection, "SELECT CURRENT_USER(), 'with'").lines().get(0))
        .contains("reader");
  }

  /** Returns what the client sent. */
  private List<byte[]> assertUnchanged(Server server, Conversation conversation) throws Exception {
    Scratch database =
        switch (server) {
          case MYSQL_5_7 -> old;
          case MYSQL_8_4 -> modern;
          case MARIADB -> mariadb;
          default -> throw new IllegalArgumentException(server.name());
        };
    String name = database.vendor().getCatalog();
    try (Tap back = new Tap(server.port());
        Tap front = new Tap(relay.start(back.port()))) {
      conversation.hold(front.port(), name);
      Tap.Recording client = front.recording();
      Tap.Recording backend = back.recording();

      Greeting greeting = Greeting.parse(payload(backend.fromServer().get(0)));
      long offered = greeting.capabilities() & Capability.UNDERSTOOD;
      assertThat(payload(client.fromServer().get(0)))
          .isEqualTo(greeting.offering(offered).toPayload());
      assertThat(greeting.toPayload()).isEqualTo(payload(backend.fromServer().get(0)));

      byte[] login = payload(client.fromClient().get(0));
      long asked = org.dormer.proxy.protocol.Login.capabilities(login) & Capability.UNDERSTOOD;
      assertThat(payload(backend.fromClient().get(0)))
          .isEqualTo(org.dormer.proxy.protocol.Login.withCapabilities(login, asked));

      assertSameAfterFirst(backend.fromClient(), client.fromClient());
      assertSameAfterFirst(client.fromServer(), backend.fromServer());
      assertThat(relay.reports).isEmpty();
      return client.fromClient();
    }
  }

  private static void assertSameAfterFirst(List<byte[]> relayed, List<byte[]> original) {
    for (int i = 1; i < Math.min(relayed.size(), original.size()); i++) {
      assertThat(Arrays.mismatch(relayed.get(i), original.get(i)))
          .as("packet %d: %s became %s", i, start(original.get(i)), start(relayed.get(i)))
          .isNegative();
    }
    assertThat(relayed.size()).as("packets").isEqualTo(original.size());
  }

  private static String start(byte[] packet) {
    return HexFormat.of().formatHex(packet, 0, Math.min(packet.length, 80));
  }

  private static byte[] payload(byte[] packet) {
    return Arrays.copyOfRange(packet, 4, packet.length);
  }
}
