package org.dormer.compat.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.compat.Scratch.execute;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** MySQL 5.7 that reports 8.0, beside MySQL 8.4. */
@Timeout(120)
@DriverAndRelay
class TranslationTest {
  @RegisterExtension
  static final Comparison engines =
      Comparison.mysql("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1), (2)");

  @AutoClose private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection =
        engines.old().connect(Account.OWNER, "dormer.reportMysql8=true", "allowMultiQueries=true");
  }

  @Test
  void labelsAndValuesAreTheModernEngines() throws SQLException {
    String padding = "'" + "a".repeat(70) + "'";
    for (String sql :
        List.of(
            "SELECT CONCAT(LEFT(VERSION(), 1), 'é表')",
            "SELECT LEFT(`version`(), 1), LEFT(@@`version`, 1), LEFT(@@global.`version`, 1) v",
            "(SELECT CONCAT(LEFT(VERSION(), 1), " + padding + "))",
            "WITH c AS (SELECT 1) SELECT CONCAT(LEFT(VERSION(), 1), " + padding + ") FROM c",
            "SELECT 1 /*!80000 + 2 */ + 3",
            "SELECT information_schema.keywords.WORD FROM information_schema.keywords WHERE WORD = 'over'")) {
      assertSame(engines.modern().vendor(), sql);
    }
  }

  @Test
  void namesMayStandInDoubleQuotes() throws SQLException {
    try (Connection modern = engines.modern().connectWithoutDormer(Account.OWNER)) {
      execute(connection, "SET sql_mode = ANSI_QUOTES");
      execute(modern, "SET sql_mode = ANSI_QUOTES");
      for (String sql :
          List.of(
              "SELECT \"x\".id FROM \"t\" \"x\" FOR UPDATE OF \"x\"",
              "SELECT \"k\".WORD FROM \"information_schema\".\"keywords\" \"k\" WHERE WORD = 'over'",
              "SELECT LEFT(\"version\"(), 1)")) {
        assertSame(modern, sql);
      }
    }
  }

  @Test
  void theVersionIsReportedWithinOtherStatements() throws SQLException {
    execute(
        connection,
        "CREATE TEMPORARY TABLE e (event INT); SET @a = VERSION(), @b = IF(1, @@version = VERSION(), 0)");
    assertThat(Answer.of(connection, "SELECT @a, @b").lines())
        .containsExactly("('8.0.11-dormer', 1)");
    assertThatThrownBy(
            () -> execute(connection, "SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = @@version"))
        .hasMessage("8.0.11-dormer");
  }

  @Test
  void aRenamedColumnGainsNoDefault() throws SQLException {
    execute(
        connection,
        """
        DROP TABLE IF EXISTS r; SET explicit_defaults_for_timestamp = ON;
        CREATE TABLE r (first TIMESTAMP NULL, stamp TIMESTAMP NOT NULL, n INT, note TEXT, twice INT AS (2 * n), KEY (n));
        ALTER TABLE r ALTER n DROP DEFAULT""");
    String before = definition();
    execute(connection, "ALTER TABLE r RENAME COLUMN stamp TO moment");
    execute(connection, "ALTER TABLE r RENAME COLUMN note TO remark");
    execute(connection, "ALTER TABLE r RENAME COLUMN twice TO doubled");

    execute(connection, "SET explicit_defaults_for_timestamp = OFF");
    for (String column : List.of("moment", "n")) {
      assertThatThrownBy(
              () -> execute(connection, "ALTER TABLE r RENAME COLUMN " + column + " TO x"))
          .hasMessageContaining("would give " + column + " a default");
    }
    assertThatThrownBy(() -> execute(connection, "ALTER TABLE r RENAME COLUMN `key` TO x"))
        .hasMessageContaining("Unknown column 'key'");
    assertThat(definition())
        .isEqualTo(
            before
                .replace("`stamp`", "`moment`")
                .replace("`note`", "`remark`")
                .replace("`twice`", "`doubled`"));
  }

  /** It has more tokens than Dormer would read, and a wrong reading finds code in its strings. */
  @Test
  void aLargeInsertPassesAfterAWindow() throws SQLException {
    execute(connection, "CREATE TEMPORARY TABLE big (transaction_id INT, keywords TEXT)");
    execute(connection, "SELECT RANK() OVER ()");
    execute(
        connection,
        "INSERT INTO big (transaction_id, keywords) VALUES (1, 'it\\'s VERSION(), that\\'s')"
            + (",(0" + "+1-1".repeat(50) + ",'')").repeat(5_000));
    assertThat(Answer.of(connection, "SELECT COUNT(*), MAX(keywords) FROM big").lines())
        .containsExactly("(5001, 'it's VERSION(), that's')");
  }

  private String definition() throws SQLException {
    return Answer.of(connection, "SHOW CREATE TABLE r").lines().get(0);
  }

  private void assertSame(Connection modern, String sql) throws SQLException {
    assertThat(Answer.of(connection, sql).differenceFrom(Answer.of(modern, sql), false))
        .as(sql)
        .isEmpty();
  }
}
