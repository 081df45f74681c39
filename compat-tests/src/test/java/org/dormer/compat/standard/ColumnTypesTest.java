package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Reader;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A value reads the same through Dormer as through the vendor's driver, whatever way it takes. */
@Timeout(120)
class ColumnTypesTest {
  /** Each line has a type, the releases that lack it, and values. */
  private static final String TYPES =
      """
      SMALLINT | | -32768 ; 7
      INTEGER | ACCESS | 2147483647 ; 0
      LONG | DERBY HSQLDB H2 | 2147483647
      BIGINT | ACCESS | -9223372036854775807 ; 1
      DECIMAL(25, 9) | | 1234567890123456.123456789 ; 0.000000010
      REAL | | 1.1 ; -3
      DOUBLE | | 0.1 ; 123456789.125
      BOOLEAN | | TRUE ; FALSE
      CHAR(4) | | 'a' ; '12'
      VARCHAR(9) | | 'it''s ' ; ''
      DATE | ACCESS | '2024-02-29' ; '1500-03-01' ; '9999-12-31'
      TIME | ACCESS | '23:59:58' ; '00:00:00'
      TIME(6) | ACCESS DERBY | '23:59:58.123456'
      TIMESTAMP | ACCESS | '2024-03-31 01:30:00.123456' ; '0001-01-01 00:00:00' ; '1969-12-31 23:59:59.5'
      TIMESTAMP(9) | ACCESS DERBY | '2024-01-01 00:00:00.123456789' ; '2024-01-01 00:00:00.123456788'
      DATETIME | DERBY HSQLDB H2 | #2024-02-29 13:00:01#
      CURRENCY | DERBY HSQLDB H2 | 1234.5678 ; 1
      MEMO | DERBY HSQLDB H2 | 'a note'
      TIMESTAMP WITH TIME ZONE | ACCESS DERBY | '2024-01-01 10:00:00+02:00' ; '2024-01-01 09:00:00+00:00'
      TIMESTAMP(9) WITH TIME ZONE | ACCESS DERBY | '2024-01-01 10:00:00.123456789+02:00' ; '2024-01-01 10:00:00.123456788+02:00'
      TIME(3) WITH TIME ZONE | ACCESS DERBY H2_1 | '10:00:00.125+02:00' ; '10:00:00.124+02:00'
      INTERVAL DAY(5) TO SECOND(8) | ACCESS DERBY H2_1 | '365 01:02:03.12345678' ; '365 01:02:03.12345677'
      INTERVAL YEAR(4) TO MONTH | ACCESS DERBY H2_1 | '1000-02' ; '0-01'
      INTERVAL SECOND(7, 2) | ACCESS DERBY H2_1 | '100000.25' ; '1'
      UUID | ACCESS DERBY | 'f0000000-0000-4000-8000-000000000001' ; '10000000-0000-4000-8000-000000000002'
      VARBINARY(4) | ACCESS DERBY | X'ff00' ; X'01'
      VARCHAR(4) FOR BIT DATA | ACCESS HSQLDB H2 | X'ff00' ; X'01'
      CLOB | ACCESS | 'a long text'
      BLOB | ACCESS | CAST(X'ff00' AS BLOB)
      """;

  private interface Getter {
    Object get(ResultSet row) throws SQLException, IOException;
  }

  private static final List<Getter> GETTERS =
      List.of(
          row -> row.getObject(1),
          row -> row.getString(1),
          row -> row.getLong(1),
          row -> row.getDouble(1),
          row -> row.getBigDecimal(1),
          row -> row.getBoolean(1),
          row -> row.getBytes(1),
          row -> row.getDate(1),
          row -> row.getTime(1),
          row -> row.getTimestamp(1),
          row -> row.getTimestamp(1, Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"))),
          row -> row.getObject(1, LocalDateTime.class),
          row -> row.getCharacterStream("X"),
          row -> row.getMetaData().getColumnTypeName(1).replace("NUMERIC", "DECIMAL"),
          row -> row.getMetaData().getColumnClassName(1));

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_16", "HSQLDB", "H2_1_4", "ACCESS"})
  void valuesSurvive(Release release) throws Exception {
    List<String> differences = new ArrayList<>();
    try (Database database = release.create(false, "dormer.mode=always")) {
      int tables = 0;
      for (String line : TYPES.lines().toList()) {
        String[] fields = line.split(" ?\\| ?", -1);
        if (Stream.of(fields[1].split(" ", -1))
            .noneMatch(name -> !name.isEmpty() && release.name().startsWith(name))) {
          String table = "t" + ++tables;
          database.execute(
              "CREATE TABLE " + table + " (id INT, x " + fields[0] + ")",
              "INSERT INTO " + table + " (id) VALUES (0)");
          List<String> values = List.of(fields[2].split(" ; ", -1));
          for (String value : values) {
            database.execute(
                "INSERT INTO "
                    + table
                    + " VALUES ("
                    + (values.indexOf(value) + 1)
                    + ", "
                    + value
                    + ")");
          }
          compare(database, table, fields[0], differences);
        }
      }
    }
    assertThat(differences).isEmpty();
  }

  private static void compare(
      Database database, String table, String type, List<String> differences) throws Exception {
    String own = "FIRST_VALUE(x) OVER (PARTITION BY id)";
    Map<String, String> pairs = new LinkedHashMap<>();
    pairs.put(
        "SELECT x, RANK() OVER (ORDER BY id) FROM # ORDER BY id", "SELECT x FROM # ORDER BY id");
    pairs.put(
        "SELECT CASE WHEN id >= 0 THEN " + own + " END AS x FROM # ORDER BY id",
        "SELECT CASE WHEN id >= 0 THEN x END AS x FROM # ORDER BY id");
    if (!type.endsWith("LOB")) {
      pairs.put(
          "SELECT " + own + " AS x FROM # ORDER BY RANK() OVER (ORDER BY x), id",
          "SELECT x FROM # ORDER BY x, id");
    }
    for (Map.Entry<String, String> pair : pairs.entrySet()) {
      List<String> actual = observe(database.connection, pair.getKey().replace("#", table));
      List<String> expected = observe(database.connection, pair.getValue().replace("#", table));
      IntStream.range(0, expected.size())
          .filter(i -> !expected.get(i).equals(actual.get(i)))
          .forEach(
              i ->
                  differences.add(
                      "%s, %s, getter %d: expected %s but got %s%n"
                          .formatted(type, pair.getKey(), i, expected.get(i), actual.get(i))));
    }
  }

  /** Some drivers let a large object be read only once, so each getter has a result of its own. */
  private static List<String> observe(Connection connection, String sql) throws Exception {
    List<String> seen = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Getter getter : GETTERS) {
        try (ResultSet result = statement.executeQuery()) {
          StringJoiner values = new StringJoiner(", ");
          while (result.next()) {
            values.add(shown(getter, result));
          }
          seen.add(values.toString());
        }
      }
    }
    return seen;
  }

  private static String shown(Getter getter, ResultSet row) throws IOException {
    try {
      Object value = getter.get(row);
      if (value instanceof Clob clob) {
        return "clob " + clob.getSubString(1, (int) clob.length());
      } else if (value instanceof Blob blob) {
        return "blob " + Arrays.toString(blob.getBytes(1, (int) blob.length()));
      } else if (value instanceof Reader reader) {
        return "reader " + reader.read();
      }
      return value instanceof byte[] bytes
          ? Arrays.toString(bytes)
          : value == null ? "null" : value.getClass().getSimpleName() + " " + value;
    } catch (SQLException | RuntimeException refused) {
      return "refused";
    }
  }

  @Test
  void whatCannotBeHeldIsRefusedOnlyIfItIsRead() throws SQLException {
    try (Database database = Release.HSQLDB.create(false)) {
      database.execute("CREATE TABLE t (id INT, a INT ARRAY, s VARCHAR(2))");
      database.insert("t (id, s)", 1, id -> List.of(id, "\ud83d"));
      assertThat(database.lines("SELECT n FROM (SELECT t.*, RANK() OVER (ORDER BY id) n FROM t) x"))
          .containsExactly("(1)");
      assertThatThrownBy(() -> database.lines("SELECT a, RANK() OVER (ORDER BY id) FROM t"))
          .hasMessageContaining("INTEGER ARRAY");
      assertThatThrownBy(() -> database.lines("SELECT s, RANK() OVER (ORDER BY id) FROM t"))
          .hasMessageContaining("surrogate");
    }
  }
}
