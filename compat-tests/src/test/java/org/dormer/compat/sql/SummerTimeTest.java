package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.SummerTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * TIMESTAMPs in the hours that clocks skip and repeat. MySQL 8.4 orders them by their instants only
 * until it stores a row between two steps, which moves the second pass of an hour onto the first.
 */
@DriverAndRelay
class SummerTimeTest {
  /** Rows 3 to 6 show 02:30, 02:50, 02:10 and 02:30. */
  @RegisterExtension
  static final Comparison mysql =
      Comparison.mysql(
          "SET time_zone = '+00:00'",
          "CREATE TABLE t (id INT, at TIMESTAMP(3) NULL)",
          """
          INSERT INTO t VALUES (6, '2024-10-27 01:30'), (1, '2024-03-31 00:59:59.5'),
            (5, '2024-10-27 01:10'), (2, '2024-03-31 01:00'), (4, '2024-10-27 00:50'),
            (3, '2024-10-27 00:30'), (7, '2024-11-03 00:30'), (0, '2024-03-10 01:30')
          """);

  @BeforeEach
  void moveTheSessions() throws SQLException {
    SummerTime.teach(mysql.old());
    SummerTime.teach(mysql.modern());
    mysql.configureSessions("SET time_zone = '" + SummerTime.ZONE + "'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ROW_NUMBER() OVER (ORDER BY at)",
        "RANK() OVER (ORDER BY at DESC)",
        "LAG(at) OVER (ORDER BY at)",
        "RANK() OVER (ORDER BY at RANGE INTERVAL 1 HOUR PRECEDING)",
        "LEAD(id) OVER (ORDER BY at RANGE INTERVAL 1 HOUR PRECEDING)",
        "SUM(id) OVER (ORDER BY at ROWS 1 PRECEDING)",
        "COUNT(*) OVER (PARTITION BY at)",
        "MIN(at) OVER (ORDER BY id ROWS 2 PRECEDING)",
        "UNIX_TIMESTAMP(at), RANK() OVER (ORDER BY id)",
        "UNIX_TIMESTAMP(LAG(at) OVER (ORDER BY id))",
        "TIMESTAMPDIFF(MINUTE, LAG(at) OVER (ORDER BY at), at)"
      })
  void aWindowOnTheTableAnswersLikeMysql8(String call) throws SQLException {
    mysql.assertSameRows("SELECT id, at, " + call + " FROM t");
  }

  @Test
  void anIntervalIsMeasuredOnTheClock() throws SQLException {
    mysql.assertSameRows(
        "SELECT id, COUNT(*) OVER (ORDER BY at RANGE INTERVAL 30 MINUTE PRECEDING) FROM t"
            + " WHERE id NOT IN (5, 6)");
  }

  @Test
  void aTableBesideAWindowKeepsItsInstants() throws SQLException {
    mysql.assertSameRows(
        "SELECT id, r, UNIX_TIMESTAMP(at) - 1, CONCAT(UNIX_TIMESTAMP(at), r) FROM t"
            + " JOIN (SELECT id, RANK() OVER (ORDER BY id) r FROM t) d USING (id)");
  }

  @Test
  void aSecondWindowAndTheFinalOrderKeepTheInstants() throws SQLException {
    String sql =
        "SELECT RANK() OVER (ORDER BY id), RANK() OVER (ORDER BY at) FROM t"
            + " WHERE id BETWEEN 3 AND 6 ORDER BY at";
    assertThat(Answer.of(mysql.old().reader(), sql).lines())
        .containsExactly("(1, 1)", "(2, 2)", "(3, 3)", "(4, 4)");
  }

  /** Rows 0 and 7 show times that New York skips and repeats. */
  @ParameterizedTest
  @CsvSource({
    "America/New_York, false", "America/New_York, true",
    "Pacific/Chatham, false", "Europe/Berlin, true"
  })
  void theZoneOfTheJvmChangesNothing(String jvmZone, boolean binary) throws SQLException {
    String[] options = {
      "connectionTimeZone=" + SummerTime.ZONE,
      "forceConnectionTimeZoneToSession=true",
      "useServerPrepStmts=" + binary
    };
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(jvmZone));
    try {
      List<Object> expected = read(mysql.modern().connectWithoutDormer(Account.READER, options));
      assertThat(read(mysql.old().connect(Account.READER, options))).isEqualTo(expected);
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  private static List<Object> read(Connection connection) throws SQLException {
    String sql =
        "SELECT at, LAG(at) OVER w, LAG(at) OVER w + INTERVAL 1 DAY, LEAD(at) OVER w > ?"
            + " FROM t WHERE at >= ? WINDOW w AS (ORDER BY at) ORDER BY id";
    List<Object> values = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setTimestamp(1, Timestamp.from(Instant.parse("2024-10-27T00:40:00Z")));
      statement.setTimestamp(2, Timestamp.from(Instant.parse("2024-03-10T01:30:00Z")));
      ResultSet rows = statement.executeQuery();
      while (rows.next()) {
        for (int column = 1; column <= 3; column++) {
          values.add(rows.getTimestamp(column));
          values.add(rows.getObject(column));
          values.add(rows.getString(column));
        }
        values.add(rows.getString(4));
      }
    }
    assertThat(values).hasSize(80);
    return values;
  }
}
