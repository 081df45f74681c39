package org.dormer.compat.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.proxy.protocol.Capability.DEPRECATE_EOF;
import static org.dormer.proxy.protocol.Capability.MULTI_STATEMENTS;
import static org.dormer.proxy.protocol.Capability.SESSION_TRACK;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.proxy.protocol.CommandCode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the same conversation with MySQL 8.4, and with MySQL 5.7 through a relay whose packets are
 * split at every byte on both legs.
 */
@ParameterizedClass
@ValueSource(longs = {0, DEPRECATE_EOF | SESSION_TRACK})
@Timeout(120)
class ConversationTest {
  private static final String[] TABLES = {
    "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(10), price DECIMAL(6, 2), day DATE)",
    "INSERT INTO t VALUES (1, 'é😀', 1.5, '2020-02-29'), (2, '表', NULL, NULL), (3, '3x', -2, '1999-01-01')",
    "CREATE PROCEDURE two() BEGIN SELECT 1; SELECT 2; END"
  };
  private static final String COPY =
      "CREATE TEMPORARY TABLE c (k INT AUTO_INCREMENT PRIMARY KEY, n INT)";
  private static final String NUMBERED = "SELECT id, ROW_NUMBER() OVER (ORDER BY id) n FROM t";

  @RegisterExtension static final Scratch old = Scratch.on(Server.MYSQL_5_7).with(TABLES);
  @RegisterExtension static final Scratch modern = Scratch.on(Server.MYSQL_8_4).with(TABLES);

  @AutoClose private final TestRelay relay = new TestRelay();
  private final long capabilities;

  private interface Script {
    void play(WireClient client, List<String> heard) throws IOException;
  }

  ConversationTest(long capabilities) {
    this.capabilities = capabilities;
  }

  @Test
  void countsFlagsAndWarningsAreThoseOfTheClientsStatement() throws Exception {
    assertSame(
        0,
        "SELECT SQL_CALC_FOUND_ROWS id, RANK() OVER (ORDER BY id) FROM t ORDER BY id LIMIT 1",
        "SELECT FOUND_ROWS(), ROW_COUNT()",
        "SELECT name + 0, SUM(id) OVER (ORDER BY id) FROM t WHERE id > 1",
        "/* why */ show warnings;",
        "SHOW COUNT(*) WARNINGS",
        "SELECT @@warning_count",
        "SELECT RANK() OVER missing FROM t",
        "SHOW COUNT(*) ERRORS",
        COPY,
        "INSERT INTO c (n) SELECT RANK() OVER (ORDER BY id) FROM t",
        "SELECT ROW_COUNT(), ROW_COUNT() + 1 AS more, LAST_INSERT_ID()",
        "BEGIN",
        NUMBERED,
        "UPDATE c JOIN (" + NUMBERED + ") d ON d.id = c.k SET c.n = 2",
        "ROLLBACK",
        "SELECT RANK() OVER (), ?",
        "SELECT * FROM c");
  }

  @Test
  void textFollowsTheSessionsCharacterSets() throws Exception {
    String names = "SELECT name, CONCAT(LAG(name) OVER (ORDER BY id), '.') AS `%s` FROM t";
    assertSame(
        0,
        names.formatted("\303\251"),
        "SELECT HEX(_binary '\377\0\300\\'\355\260\200') h, RANK() OVER () r",
        "SET NAMES latin1",
        names.formatted("\351"),
        "SELECT @@character_set_results",
        "SET NAMES utf8mb3",
        names.formatted("a"),
        "SET NAMES sjis",
        "SELECT '\225\\' a, RANK() OVER () r, '\225\\' b FROM t WHERE name = '\225\\'",
        "SET NAMES gbk",
        "SELECT HEX('\325\\') a, RANK() OVER () r, 1 AS `\325``",
        "SET NAMES utf8mb4, character_set_results = NULL",
        names.formatted("a"),
        "SET character_set_results = binary",
        names.formatted("a"));
  }

  @Test
  void modesAndExecutableCommentsChangeWhatIsCode() throws Exception {
    assertSame(
        0,
        "SELECT 'a\\', RANK() OVER () -- ' AS b",
        "SELECT id /*!50000 , RANK() OVER (ORDER BY id) AS r */ FROM t",
        "SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'",
        "SELECT 'a\\' a, RANK() OVER (ORDER BY \"id\") r FROM t -- '");
  }

  @Test
  void aScriptRunsStatementByStatementUntilOneFails() throws Exception {
    assertSame(
        MULTI_STATEMENTS,
        "SET @a = ';'; " + NUMBERED + "; SELECT FOUND_ROWS(), @a; CALL two(); " + NUMBERED + ";",
        NUMBERED + "; SELECT nothing; SET @a = 1",
        "SELECT RANK() OVER missing; SET @a = 2",
        "SET sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'; SELECT RANK() OVER () r, '\\' a; SELECT @a, '\\' b",
        NUMBERED + "; CREATE PROCEDURE p() BEGIN DO 1; DO 2; END; DROP PROCEDURE p");
  }

  @Test
  void aScriptIsSplitOnlyWhileTheClientAllowsIt() throws Exception {
    String script = NUMBERED + "; SET @a = IFNULL(@a, 0) + 1";
    assertSame(
        0,
        (client, heard) -> {
          assertThat(client.row(script)).startsWith("error");
          for (String option : List.of("\0\0", "\1\0")) {
            client.send(CommandCode.SET_OPTION, option);
            heard.addAll(client.reply(false));
            heard.add(client.query(script).size() + " lines");
          }
          assertThat(client.row("SELECT @a")).isEqualTo("1");
        });
  }

  @Test
  void aStatementKeepsItsTypesAndTakesLongDataInPieces() throws Exception {
    assertSame(
        0,
        (client, heard) -> {
          int id =
              client.prepare(
                  "SELECT name, price, day, LAG(price) OVER (ORDER BY id) p FROM t WHERE id > ? OR name = ?");
          heard.addAll(client.execute(id, "00 01 0300 fd00 01000000 0161"));
          heard.addAll(client.execute(id, "02 00 02000000"));
          client.send(CommandCode.SEND_LONG_DATA, id, "0100 c3a9f09f");
          client.send(CommandCode.SEND_LONG_DATA, id, "0100 9880");
          heard.addAll(client.execute(id, "00 00 09000000"));
          client.send(CommandCode.SEND_LONG_DATA, id, "0100 3378");
          client.send(CommandCode.RESET_STATEMENT, id, "");
          heard.addAll(client.reply(true));
          heard.addAll(client.execute(id, "00 00 09000000 00"));
          client.send(CommandCode.CLOSE_STATEMENT, id, "");
          heard.addAll(client.execute(id, "03 00"));
        });
  }

  @Test
  void aCursorOutlivesOtherCommands() throws Exception {
    assertSame(
        0,
        (client, heard) -> {
          int id = client.prepare(NUMBERED);
          client.send(CommandCode.EXECUTE, id, "01 01000000");
          heard.addAll(client.reply(true));
          for (int fetch = 0; fetch < 3; fetch++) {
            heard.addAll(client.query(NUMBERED));
            client.send(CommandCode.FETCH, id, "02000000");
            heard.addAll(client.rows(true));
          }
        });
  }

  @Test
  void aStatementStaysInItsDatabaseUntilTheSessionIsReset() throws Exception {
    assertSame(
        0,
        (client, heard) -> {
          int id = client.prepare(NUMBERED);
          int found = client.prepare("SELECT FOUND_ROWS()");
          client.query("USE information_schema");
          heard.addAll(client.execute(id, ""));
          heard.add(client.execute(found, "").get(1));
          heard.add(client.row("SELECT DATABASE()"));
          client.send(CommandCode.RESET_CONNECTION, "");
          client.reply(false);
          heard.addAll(client.execute(id, ""));
          id = client.prepare("SELECT RANK() OVER ()");
          client.send(CommandCode.CHANGE_USER, "reader\0\0\0\55\0mysql_native_password\0");
          client.authenticate();
          heard.addAll(client.execute(id, ""));
          heard.add(client.row("SELECT SUBSTRING_INDEX(USER(), '@', 1), RANK() OVER ()"));
        });
  }

  @Test
  void aPreparedStatementCanAskForTheRowCount() throws Exception {
    assertSame(
        0,
        (client, heard) -> {
          client.query(COPY);
          client.query("INSERT INTO c (n) SELECT RANK() OVER (ORDER BY id) FROM t");
          heard.addAll(client.execute(client.prepare("SELECT ROW_COUNT()"), ""));
        });
  }

  @Test
  void trackedStateIsOnlyWhatTheClientChanged() throws Exception {
    assertSame(
        0,
        (client, heard) -> {
          client.query("SET NAMES latin1");
          for (String sql :
              List.of(
                  NUMBERED + " UNION ALL " + NUMBERED,
                  "SET time_zone = (SELECT MAX('+01:00') OVER ())")) {
            heard.addAll(client.query(sql));
            heard.add(HexFormat.of().formatHex(client.lastOk.stateChanges()));
          }
        });
  }

  @Test
  void columnsAreDefinedAlike() throws Exception {
    assertSame(
        0,
        (client, heard) -> {
          client.query("SET NAMES latin1");
          client.query(
              "SELECT name, price, day, RANK() OVER w, CUME_DIST() OVER w, COUNT(*) OVER w, SUM(price) OVER w, LAG(name) OVER w, MAX(day) OVER w FROM t WINDOW w AS (ORDER BY id)");
          client.columns.forEach(
              column ->
                  heard.add(
                      "%s %s %s collation=%d length=%d decimals=%d flags=%x"
                          .formatted(
                              column.table(),
                              column.name(),
                              column.type(),
                              column.collation(),
                              column.length(),
                              column.decimals(),
                              column.flags())));
        });
  }

  private void assertSame(long more, String... statements) throws IOException, SQLException {
    assertSame(
        more,
        (client, heard) -> {
          for (String sql : statements) {
            String reply = client.query(sql).toString();
            boolean deprecated = sql.matches(".*(FOUND_ROWS|sql_mode|utf8mb3).*");
            heard.add(sql + " -> " + (deprecated ? reply.replaceAll("warnings=\\d", "") : reply));
          }
        });
  }

  private void assertSame(long more, Script script) throws IOException, SQLException {
    List<String> expected = play(script, Server.MYSQL_8_4.port(), modern, more);
    try (Splitter back = new Splitter(Server.MYSQL_5_7.port());
        Splitter front = new Splitter(relay.start(back.port()))) {
      assertThat(play(script, front.port(), old, more)).containsExactlyElementsOf(expected);
    }
  }

  private List<String> play(Script script, int port, Scratch database, long more)
      throws IOException, SQLException {
    List<String> heard = new ArrayList<>();
    try (WireClient client =
        WireClient.loggedIn(port, database.vendor().getCatalog(), capabilities | more)) {
      script.play(client, heard);
    }
    return heard;
  }
}
