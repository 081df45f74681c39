package org.dormer.compat.driver;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A column that passes through a window query must look as it does without one. */
final class MySqlGettersTest {
  /** A type, then three values of it. A fourth row is NULL. */
  private static final String TYPES =
      """
      TINYINT(1)                | 0 | 1 | 5
      TINYINT                   | -128 | 0 | 127
      TINYINT UNSIGNED          | 0 | 128 | 255
      SMALLINT                  | -32768 | 1 | 32767
      SMALLINT UNSIGNED         | 0 | 40000 | 65535
      MEDIUMINT                 | -8388608 | 1 | 8388607
      MEDIUMINT UNSIGNED        | 0 | 9000000 | 16777215
      INT                       | -2147483648 | 1 | 2147483647
      INT UNSIGNED              | 0 | 1 | 4294967295
      INT(6) ZEROFILL           | 0 | 42 | 12345678
      BIGINT                    | -9223372036854775808 | 1 | 9223372036854775807
      BIGINT UNSIGNED           | 0 | 9223372036854775808 | 18446744073709551615
      DECIMAL(10,2)             | -0.05 | 0 | 12345678.91
      DECIMAL(18,0)             | -1 | 3000000000 | 999999999999999999
      DECIMAL(20,12)            | 0 | 0.000000000001 | -12345678.123456789012
      DECIMAL(65,30)            | 0 | -1.5 | 12345678901234567890123456789012345.123456789012345678901234567891
      DECIMAL(8,3) ZEROFILL     | 0 | 1.5 | 99999.999
      FLOAT                     | 1.2345678 | -1e-20 | 16777216
      FLOAT(7,3)                | 1.2345 | -0.1 | 9999.999
      DOUBLE                    | 0.1 | 2e23 | -4.9e-324
      DOUBLE                    | 1e15 | 1e-15 | 1234567890123456.7
      DOUBLE                    | 1e14 | 1e-16 | 123456789012345678
      DOUBLE(10,0)              | 1.5 | -2 | 0
      DOUBLE(40,2)              | 0.125 | -1.005 | 1e25
      DOUBLE ZEROFILL           | 0 | 1.5 | 1e30
      BIT(1)                    | 0 | 1 | 1
      BIT(10)                   | 0 | 49 | 1023
      BIT(64)                   | 0 | 1 | 18446744073709551615
      YEAR                      | 0 | 1901 | 2155
      DATE                      | '0000-00-00' | '2020-00-00' | '2024-02-29'
      DATETIME                  | '0000-00-00' | '1000-01-01' | '2021-03-14 02:30:00'
      DATETIME(6)               | '2020-01-01 00:00:00.000001' | '2020-01-01 10:00:00' | '9999-12-31 23:59:59.999999'
      TIMESTAMP(3) NULL         | 0 | '1971-01-01' | '2038-01-01 01:02:03.456'
      TIME                      | '-838:59:59' | '00:00:01' | '25:00:01'
      TIME(4)                   | '-00:00:01.5' | '12:34:56.0007' | '-10:00:00'
      CHAR(5)                   | '' | 'é' | '12'
      VARCHAR(300)              | 'a😀' | REPEAT('x', 300) | '2020-01-02 03:04:05'
      VARCHAR(9) COLLATE utf8mb4_bin | 'A ' | 'true' | '-1.5e3'
      VARCHAR(9) CHARSET latin1 | 'é€' | x'81' | 'plain'
      VARCHAR(9) CHARSET utf16  | 'é😀' | '' | '7'
      VARCHAR(9) CHARSET sjis   | '表' | 'a' | ''
      TEXT                      | '' | 'é' | 'http://example.com'
      LONGTEXT                  | 'a' | 'b' | 'c'
      ENUM('z','a','é')         | 'z' | 'a' | 'é'
      SET('x','y')              | '' | 'y' | 'x,y'
      JSON                      | '{"a": "é"}' | '[1, 2.5]' | 'null'
      BINARY(3)                 | '' | x'00ff' | '123'
      VARBINARY(9)              | '' | x'fb' | '12'
      BLOB                      | '' | x'c328' | 'abc'
      GEOMETRY                  | POINT(0,0) | POINT(1,2) | POINT(-1,0.5)
      """;

  private static final List<String[]> COLUMNS =
      TYPES.lines().map(line -> line.split(" *\\| *")).toList();

  @RegisterExtension static final Scratch mysql = Scratch.on(Server.MYSQL_5_7).with(setUp());
  @RegisterExtension static final Scratch mariaDb = Scratch.on(Server.MARIADB).with(setUp());

  private static String[] setUp() {
    List<String> statements = new ArrayList<>(List.of("SET sql_mode = ''"));
    statements.add(
        "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, "
            + each(i -> name(i) + " " + COLUMNS.get(i)[0])
            + ")");
    for (int row : new int[] {1, 2, 3}) {
      statements.add("INSERT INTO t VALUES (NULL, " + each(i -> COLUMNS.get(i)[row]) + ")");
    }
    statements.add("INSERT INTO t VALUES ()");
    return statements.toArray(String[]::new);
  }

  private static String name(int column) {
    return COLUMNS.get(column)[0].replaceAll("\\W+", "_") + "_" + column;
  }

  private static String each(IntFunction<String> piece) {
    return IntStream.range(0, COLUMNS.size()).mapToObj(piece).collect(Collectors.joining(", "));
  }

  /**
   * In a row with a BLOB, Connector/J 5.1 misreads a YEAR as text and a TINYINT(1) as bytes. Its
   * options here keep it from those faults, which a window result does not share.
   */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      CONNECTOR_J,        ''
      CONNECTOR_J,        useServerPrepStmts=true
      CONNECTOR_J,        tinyInt1isBit=false&yearIsDateType=false&zeroDateTimeBehavior=CONVERT_TO_NULL&padCharsWithSpace=true
      CONNECTOR_J,        connectionTimeZone=America/New_York&transformedBitIsBoolean=true&useCursorFetch=true
      CONNECTOR_J,        characterEncoding=latin1&blobsAreStrings=true&useOldAliasMetadataBehavior=true&jdbcCompliantTruncation=false
      CONNECTOR_J_5,      blobsAreStrings=true&characterEncoding=UTF-8
      CONNECTOR_J_5,      useServerPrepStmts=true&cachePrepStmts=true&tinyInt1isBit=false
      CONNECTOR_J_5,      blobsAreStrings=true&tinyInt1isBit=false&yearIsDateType=false&zeroDateTimeBehavior=convertToNull&padCharsWithSpace=true&useLegacyDatetimeCode=false&serverTimezone=America/New_York
      CONNECTOR_J_OLDEST, ''
      CONNECTOR_J_NEWEST, ''
      CONNECTOR_J_NEWEST, useServerPrepStmts=true&cachePrepStmts=true
      MARIADB,            ''
      MARIADB,            useServerPrepStmts=true
      MARIADB,            tinyInt1isBit=false&yearIsDateType=false&connectionTimeZone=America/New_York&preserveInstants=true&forceConnectionTimeZoneToSession=false
      MARIADB_OLDEST,     ''
      MARIADB_OLDEST,     useServerPrepStmts=true
      """)
  void onMysql(Release release, String options) throws SQLException {
    assertSameAsWithoutWindow(mysql, release, options, "inlined");
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      CONNECTOR_J,        zeroDateTimeBehavior=ROUND&emptyStringsConvertToZero=false&noDatetimeStringSync=true&functionsNeverReturnBlobs=true&useColumnNamesInFindColumn=true
      CONNECTOR_J_NEWEST, useServerPrepStmts=true&connectionTimeZone=Asia/Kolkata&treatMysqlDatetimeAsTimestamp=true
      CONNECTOR_J_5,      blobsAreStrings=true&zeroDateTimeBehavior=round&useTimezone=true&serverTimezone=Asia/Kolkata&useFastIntParsing=false
      CONNECTOR_J_5,      useServerPrepStmts=true&tinyInt1isBit=false&useJDBCCompliantTimezoneShift=true&useGmtMillisForDatetimes=true&zeroDateTimeBehavior=convertToNull
      MARIADB,            transformedBitIsBoolean=false&oldModeNoPrecisionTimestamp=true&geometryDefaultType=default
      MARIADB_OLDEST,     useServerPrepStmts=true&connectionTimeZone=Asia/Kolkata&preserveInstants=true&forceConnectionTimeZoneToSession=false
      """)
  void byLabelInAZoneWithSummerTime(Release release, String options) throws SQLException {
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    try {
      assertSameAsWithoutWindow(mysql, release, options, "inlined", Observations.gettersByLabel());
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  /** A brace in a parameter keeps the pull from being prepared. */
  @ParameterizedTest
  @EnumSource(names = {"CONNECTOR_J", "MARIADB"})
  void pulledInTheTextProtocol(Release release) throws SQLException {
    assertSameAsWithoutWindow(mysql, release, "", "{");
  }

  @ParameterizedTest
  @CsvSource({"CONNECTOR_J,''", "MARIADB,''", "MARIADB,useServerPrepStmts=true"})
  void onMariaDb(Release release, String options) throws SQLException {
    assertSameAsWithoutWindow(mariaDb, release, options, "inlined");
  }

  private static void assertSameAsWithoutWindow(
      Scratch database, Release release, String options, String parameter) throws SQLException {
    Map<String, Observations.Call> calls = Observations.getters();
    calls.putAll(Observations.metaData());
    assertSameAsWithoutWindow(database, release, options, parameter, calls);
  }

  private static void assertSameAsWithoutWindow(
      Scratch database,
      Release release,
      String options,
      String parameter,
      Map<String, Observations.Call> calls)
      throws SQLException {
    String columns =
        "id AS renamed, id + 1 AS expression, NULL AS nothing, " + each(MySqlGettersTest::name);
    int width = COLUMNS.size() + 3;
    try (Connection vendor = release.directly(database, options);
        Connection dormer = release.throughDormer(database, options)) {
      String sql = "SELECT " + columns + ", %s FROM t WHERE ? <> '' ORDER BY id";
      ResultSet plain = query(vendor, sql.formatted("1"), parameter);
      ResultSet windowed = query(dormer, sql.formatted("ROW_NUMBER() OVER ()"), parameter);
      Observations.assertSame(
          Observations.of(windowed, width, calls), Observations.of(plain, width, calls));
    }
  }

  private static ResultSet query(Connection connection, String sql, String parameter)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setString(1, parameter);
    return statement.executeQuery();
  }
}
