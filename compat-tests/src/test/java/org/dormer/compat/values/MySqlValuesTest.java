package org.dormer.compat.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.compat.values.Awkward.TEXTS;
import static org.dormer.compat.values.Awkward.assertSurvives;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Connector;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
@DriverAndRelay
class MySqlValuesTest {
  private static final String STRICT_QUOTES = "ANSI_QUOTES,NO_BACKSLASH_ESCAPES";
  private static final String[] TABLES = {
    "SET sql_mode = ''",
    """
    CREATE TABLE t (id INT, v VARCHAR(30), l VARCHAR(30) CHARSET latin1, g VARCHAR(30) CHARSET gbk,
      s VARCHAR(30) CHARSET sjis, u VARCHAR(30) CHARSET utf16, b VARBINARY(60), `a'?"{` INT)""",
    IntStream.range(0, TEXTS.size())
        .mapToObj(id -> "(" + id + (", " + hexadecimal(TEXTS.get(id))).repeat(6) + ", 1)")
        .collect(joining(", ", "INSERT INTO t VALUES ", "")),
    "CREATE TABLE odd LIKE t",
    "INSERT INTO odd VALUES (99, '', x'81908d', x'a140d55c', x'5c815f7e', x'feff0027', x'bf2700', 1)"
  };

  private static final String EVERY_SET =
      """
      SELECT HEX(<<v>>) v, HEX(<<l>>) l, HEX(<<g>>) g, HEX(<<s>>) s, HEX(<<u>>) u, HEX(<<b>>) b
      FROM (SELECT * FROM t UNION ALL SELECT * FROM odd) d ORDER BY id""";

  @RegisterExtension static final Scratch mysql = Scratch.on(Server.MYSQL_5_7).with(TABLES);

  @RegisterExtension
  static final Scratch converting = Scratch.on(Server.MYSQL_5_7, Connector.MARIADB).with(TABLES);

  private static String hexadecimal(String text) {
    return "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
  }

  @ParameterizedTest
  @CsvSource({
    "false, UTF-8, ''",
    "true, UTF-8, ''",
    "false, UTF-8, '" + STRICT_QUOTES + "'",
    "true, UTF-8, '" + STRICT_QUOTES + "'",
    "false, Cp1252, ''",
    "true, Cp1252, ''",
    "false, GBK, ''",
    "true, GBK, ''",
    "false, SJIS, ''",
    "true, SJIS, ''"
  })
  void textSurvives(boolean preparedOnServer, String encoding, String mode) throws SQLException {
    try (Connection connection =
        mysql.connect(
            Account.READER,
            "useServerPrepStmts=" + preparedOnServer,
            "characterEncoding=" + encoding,
            "sessionVariables=sql_mode='" + mode + "'")) {
      assertSurvives(connection, EVERY_SET);
      assertSurvives(
          connection, "SELECT HEX(<<`a'?\"{`>>) `}?'`, <<id>> `--` FROM t WHERE id = ?", 1);
      Awkward.assertParametersSurvive(connection, "HEX(%s)", "?");
      for (String text : List.of("'?'", "{d '", "\\'", "\u8868'\u4e57")) {
        String escaped = mode.isEmpty() ? text.replace("\\", "\\\\") : text;
        Awkward.assertLiteralSurvives(connection, "u", escaped);
      }
    }
  }

  @Test
  void textSurvivesTheServersConversion() throws SQLException {
    assertSurvives(converting.reader(), EVERY_SET);
  }

  @Test
  void bytesThatAreNoTextAreRefused() throws SQLException {
    Connection connection = mysql.connect(Account.READER, "useServerPrepStmts=true");
    Object bytes = new byte[] {(byte) 0xbf, '\''};
    assertThatThrownBy(
            () -> Answer.ofPrepared(connection, "SELECT HEX(FIRST_VALUE(?) OVER ())", bytes))
        .hasMessageContaining("bytes that are no character of utf8mb4");
  }
}
