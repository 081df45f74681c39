package org.dormer.proxy.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.proxy.gateway.SqliteGateway.errorOf;
import static org.dormer.proxy.gateway.SqliteGateway.execute;
import static org.dormer.proxy.gateway.SqliteGateway.rows;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatewayValuesTest extends GatewayFixture {
  @ParameterizedTest
  @ValueSource(strings = {"", SERVER_PREPARES})
  void aColumnsTypeHoldsEveryValue(String protocol) throws SQLException {
    Connection reader = gateway.connect(protocol);
    assertColumn(
        reader, "TINYINT", "1), (9223372036854775807", "BIGINT", "1", "9223372036854775807");
    assertColumn(reader, "INT", "1), (2.5), (NULL", "DOUBLE", "1.0", "2.5", "null");
    assertColumn(reader, "INT", "1), ('n/a'", "VARCHAR", "1", "n/a");
    assertColumn(reader, "", "0.5), (9007199254740993", "VARCHAR", "0.5", "9007199254740993");
    assertColumn(reader, "REAL", "0.1 + 0.2", "DOUBLE", "0.30000000000000004");
    assertColumn(reader, "REAL", "1), (9e999", "VARCHAR", "1.0", "Infinity");
    assertColumn(reader, "CHAR(2)", "'longer'", "VARCHAR", "longer");
    assertColumn(reader, "DATE", "'2024-02-29'", "DATE", "2024-02-29");
    assertColumn(reader, "DATE", "'2023-02-29'", "VARCHAR", "2023-02-29");
    assertColumn(reader, "DATE", "'2024-02-29 10:00:00'", "VARCHAR", "2024-02-29 10:00:00");
    assertColumn(reader, "DATETIME", "'2024-02-29 10:00:01'", "DATETIME", "2024-02-29T10:00:01");
    assertColumn(reader, "DATETIME", "1700000000", "BIGINT", "1700000000");
    assertColumn(reader, "INTEGER", "NULL", "BIGINT", "null");
  }

  private static void assertColumn(
      Connection reader, String declared, String values, String type, String... expected)
      throws SQLException {
    execute(reader, "CREATE TABLE t (x " + declared + ")", "INSERT INTO t VALUES (" + values + ")");
    try (PreparedStatement query = reader.prepareStatement("SELECT x FROM t")) {
      ResultSet rows = query.executeQuery();
      assertThat(rows.getMetaData().getColumnTypeName(1)).as(values).isEqualTo(type);
      for (String value : expected) {
        assertThat(rows.next()).isTrue();
        assertThat(String.valueOf(rows.getObject(1))).isEqualTo(value);
      }
    }
    execute(reader, "DROP TABLE t");
  }

  @Test
  void theLastOfManyRowsStillDecidesTheType() throws SQLException {
    String sql =
        "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000)"
            + " SELECT CASE i WHEN 200000 THEN 'last' ELSE i END FROM n";
    assertThat(rows(gateway.connect(SERVER_PREPARES).prepareStatement(sql).executeQuery()))
        .hasSize(200_000)
        .endsWith("199999", "last");
  }

  @Test
  void aStatementMayBeAsLongAsTheProxyAllows() throws SQLException {
    assertThat(rows(client, "SELECT length('" + "x".repeat(3_000_000) + "')"))
        .containsExactly("3000000");
  }

  @Test
  void blobsAndMalformedTextKeepTheirBytes() throws SQLException {
    ResultSet row =
        client
            .createStatement()
            .executeQuery("SELECT x'00ff', x'', CAST(x'61ff' AS TEXT), char(65533)");
    assertThat(row.next()).isTrue();
    assertThat(row.getBytes(1)).containsExactly(0, -1);
    assertThat(row.getBytes(2)).isEmpty();
    assertThat(row.getBytes(3)).containsExactly('a', -1);
    assertThat(row.getObject(4)).isEqualTo("\uFFFD");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", SERVER_PREPARES})
  void parametersStayValues(String protocol) throws SQLException {
    Random random = new Random(1);
    String[] pieces = "' \" \\ ` \0 \n \r \032 ? ; -- /* */ # % _ é 😀 [ $a( a".split(" ", -1);
    PreparedStatement roundTrip = gateway.connect(protocol).prepareStatement("SELECT ?, ?, 5-?");
    for (int round = 0; round < 300; round++) {
      StringBuilder text = new StringBuilder();
      random.ints(round % 8, 0, pieces.length).forEach(i -> text.append(pieces[i]));
      byte[] bytes = new byte[round % 5];
      random.nextBytes(bytes);
      roundTrip.setString(1, text.toString());
      roundTrip.setBytes(2, bytes);
      roundTrip.setInt(3, -round);
      ResultSet row = roundTrip.executeQuery();
      assertThat(row.next()).isTrue();
      assertThat(row.getString(1)).isEqualTo(text.toString());
      assertThat(row.getBytes(2)).isEqualTo(bytes);
      assertThat(row.getInt(3)).isEqualTo(5 + round);
    }
  }

  @Test
  void literalsAndCommentsAreReadAsMySqlReadsThem() throws SQLException {
    assertThat(
            rows(
                client,
                "SELECT 'a\\'b''c', '\\%\\q', hex(_binary'\\0\\Z'), typeof(_binary 'a'), N'n' # it's\n"
                    + "/*!40101 , 1 */ /*!99999 , 2 */ -- it's"))
        .containsExactly("a'b'c|\\%q|001A|blob|n|1");
    assertThat(errorOf(client, "SET sql_mode = 'NO_BACKSLASH_ESCAPES'")).isEqualTo(1231);
    assertThat(errorOf(client, "SELECT \"a\\\" , 1 AS \"b\"")).isIn(1064, 1235);
    assertThat(errorOf(client, "SELECT @unset")).isEqualTo(1235);
    assertThat(errorOf(client, "SELECT ?")).isEqualTo(1064);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1:é", "GBK:縗'", "Shift_JIS:表'"})
  void otherCharacterSetsAreConverted(String sample) throws SQLException {
    String text = sample.substring(sample.indexOf(':') + 1);
    String charset = sample.substring(0, sample.indexOf(':'));
    PreparedStatement roundTrip =
        gateway.connect("characterEncoding=" + charset).prepareStatement("SELECT ?, unicode(?)");
    roundTrip.setString(1, text);
    roundTrip.setString(2, text);
    assertThat(rows(roundTrip.executeQuery())).containsExactly(text + "|" + text.codePointAt(0));
  }

  @Test
  void typedParametersCompareAsTheirLiteralsDo() throws SQLException {
    PreparedStatement query =
        gateway
            .connect(SERVER_PREPARES)
            .prepareStatement("SELECT 3 > ?, date(?, '+1 day'), length(?), ?");
    query.setBigDecimal(1, new BigDecimal("2.5"));
    query.setObject(2, LocalDateTime.of(2024, 2, 28, 1, 2, 3));
    query.setBinaryStream(3, new ByteArrayInputStream(new byte[100_000]));
    query.setObject(4, null);
    assertThat(rows(query.executeQuery())).containsExactly("1|2024-02-29|100000|null");
  }

  @Test
  void dormersOwnWindowFunctionsRun() throws SQLException {
    execute(
        client, "CREATE TABLE t (id INT, x INT)", "INSERT INTO t VALUES (1, 7), (2, NULL), (3, 7)");
    PreparedStatement query =
        gateway
            .connect(SERVER_PREPARES)
            .prepareStatement(
                "SELECT id, BIT_XOR(x) OVER (ORDER BY id) FROM t WHERE id > ? ORDER BY id");
    query.setInt(1, 0);
    assertThat(rows(query.executeQuery())).containsExactly("1|7", "2|7", "3|0");
  }

  @Test
  void insertsReportTheirCountAndKeys() throws SQLException {
    execute(
        client,
        "CREATE TABLE t (id INTEGER PRIMARY KEY, x UNIQUE)",
        "CREATE TABLE bare (x PRIMARY KEY) WITHOUT ROWID");
    Statement statement = client.createStatement();
    int keys = Statement.RETURN_GENERATED_KEYS;
    assertThat(statement.executeUpdate("INSERT INTO t (x) VALUES (7), (8)", keys)).isEqualTo(2);
    assertThat(rows(statement.getGeneratedKeys())).containsExactly("1", "2");
    assertThat(rows(client, "SELECT LAST_INSERT_ID()")).containsExactly("1");
    assertThat(statement.executeUpdate("CREATE TABLE later (x)")).isZero();
    assertThat(statement.executeUpdate("INSERT OR IGNORE INTO t (x) VALUES (7)", keys)).isZero();
    assertThat(statement.executeUpdate("INSERT INTO bare VALUES (1)", keys)).isOne();
    assertThat(rows(statement.getGeneratedKeys())).isEmpty();
    assertThat(statement.executeUpdate("INSERT INTO t (x) SELECT x + 10 FROM t")).isEqualTo(2);
    assertThat(statement.executeUpdate("UPDATE t SET x = -x")).isEqualTo(4);
    assertThat(errorOf(client, "INSERT INTO t (x) VALUES (-7)")).isEqualTo(1062);
  }
}
