package org.dormer.rewriter.session.mysql8;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.dialect.mysql.MySqlDialect;
import org.dormer.rewriter.session.mysql8.MySql8Emulation.Timing;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Tokens;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The texts for MySQL 5.6. There is no backend, so none of them may need a question. */
class MySql8EmulationTest {
  private static final MySql8Emulation EMULATION =
      MySql8Emulation.of(new Product("MySQL", "5.6.51-log")).orElseThrow();

  private static final Grammar GRAMMAR =
      new MySqlDialect(new Product("MySQL", MySql8Emulation.VERSION)).possibleGrammars().get(0);

  private static String translate(String sql) {
    return EMULATION.translate(sql, Timing.LATER, null);
  }

  @ParameterizedTest
  @CsvSource({"MySQL,8.0.1", "MySQL,8.4.2", "MySQL,5.5.5-10.11.6-MariaDB", "SQLite,3.23.1"})
  void otherDatabasesNeedNone(String name, String version) {
    assertThat(MySql8Emulation.of(new Product(name, version))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      SELECT@@version v | SELECT REPLACE(@@version, VERSION(), '8.0.11-dormer') v
      SELECT @@SESSION.transaction_isolation | SELECT @@session.tx_isolation AS `@@SESSION.transaction_isolation`
      SET SESSION transaction_read_only = 1, @@transaction_isolation = ? | SET SESSION tx_read_only = 1, @@tx_isolation = ?
      SET SESSION information_schema_stats_expiry = 0 | DO 0
      SET @@information_schema_stats_expiry = DEFAULT | DO 0
      SET @a = IF(1, @@version = '', 0) | SET @a = IF(1, REPLACE(@@version, VERSION(), '8.0.11-dormer') = '', 0)
      CREATE TABLE t (event INT); DO @@`version` | CREATE TABLE t (event INT); DO REPLACE(@@`version`, VERSION(), '8.0.11-dormer')
      SELECT 1 /*!80000+2*/, /*!8000012345*/ | SELECT 1 /*!+2*/, /*! 12345*/
      SET NAMES 'utf8mb4' COLLATE 'utf8mb4_0900_ai_ci' | SET NAMES 'utf8mb4' COLLATE utf8mb4_general_ci
      SET @@collation_connection = utf8mb4_0900_ai_ci | SET @@collation_connection = utf8mb4_general_ci
      SELECT a FROM t for /* why */ share | SELECT a FROM t LOCK IN /* why */ share MODE
      SELECT 'it\\\\' FROM t FOR SHARE | SELECT 'it\\\\' FROM t LOCK IN SHARE MODE
      SELECT a FROM t FOR SHARE OF t; DO 1 | SELECT a FROM t LOCK IN SHARE MODE ; DO 1
      SELECT a FROM d.t JOIN u x ON a = b LIMIT 1 FOR UPDATE OF `x`, d.t | SELECT a FROM d.t JOIN u x ON a = b LIMIT 1 FOR UPDATE
      DELETE FROM t WHERE a IN (SELECT b FROM u FOR SHARE) | DELETE FROM t WHERE a IN (SELECT b FROM u LOCK IN SHARE MODE)
      SELECT 1 /*!50700 + 2 */ /*!80011 + 3 */ /*!80012 + 4 */ | SELECT 1 /*! + 2 */ /*! + 3 */ /*!80012 + 4 */
      SELECT a FROM t /*!80000 FOR SHARE*/ | SELECT a FROM t /*! LOCK IN SHARE MODE*/
      """)
  void translates(String sql, String translation) {
    assertThat(translate(sql)).isEqualToNormalizingWhitespace(translation);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'VERSION() FOR SHARE /*!80000 x */', \"@@version\" /* @@version */ -- FOR SHARE",
        "SELECT version, d.version(), @version, @@version_comment, transaction_isolation FROM t",
        "INSERT INTO version () VALUES ()",
        "CALL version()",
        "SET @a = IF(1, transaction_isolation = 1, collation_connection = 'utf8mb4_0900_ai_ci')",
        "CREATE VIEW v AS SELECT VERSION()",
        "CREATE PROCEDURE p() BEGIN SET transaction_isolation = 1; SELECT @@version; END",
        "UPDATE t SET transaction_isolation = 1, collation_connection = 'utf8mb4_0900_ai_ci'",
        "SELECT SUBSTRING(a FROM 1 FOR share) nowait FROM keywords FOR UPDATE",
        "SHOW GRANTS FOR share",
        "SELECT 1 FROM t WHERE name = 'utf8mb4_0900_ai_ci' /*!80016 FOR SHARE NOWAIT */",
        "SELECT @@version, 'never closed"
      })
  void leavesAlone(String sql) {
    assertThat(translate(sql)).isSameAs(sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      SELECT a FROM t FOR UPDATE NOWAIT | NOWAIT
      SELECT a FROM t FOR SHARE OF t SKIP LOCKED | SKIP LOCKED
      SELECT a FROM t FOR UPDATE /*!80001 SKIP LOCKED */ | SKIP LOCKED
      SELECT a FROM t, u FOR UPDATE OF t | every table
      SELECT a FROM t x FOR UPDATE OF t | every table
      SELECT a FROM t, u FOR UPDATE OF t FOR SHARE OF u | every table
      SELECT a FROM t FOR UPDATE OF | every table
      SELECT a COLLATE utf8mb4_0900_ai_ci FROM t | no collation equal to utf8mb4_0900_ai_ci
      CREATE TABLE t (a TEXT) COLLATE=utf8mb4_0900_ai_ci | no collation equal
      SET @a = 'a' COLLATE `utf8mb4_de_pb_0900_ai_ci` | no collation equal
      SET collation_server = utf8mb4_0900_ai_ci | no collation equal
      SET NAMES utf8mb4 COLLATE utf8mb4_0900_as_cs | no collation equal
      SET sql_mode = ?; SELECT '\\', '@@version' -- ' | Set sql_mode separately
      ALTER TABLE t RENAME COLUMN a TO b | neither prepared nor batched
      """)
  void refuses(String sql, String cause) {
    assertThatThrownBy(() -> translate(sql))
        .isInstanceOf(StatementException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aLoginGetsTheOldDefaultCollationForTheNewOneAlone() throws SQLException {
    assertThat(EMULATION.loginCollation(255)).isEqualTo(45);
    assertThat(EMULATION.loginCollation(8)).isEqualTo(8);
    assertThatThrownBy(() -> EMULATION.loginCollation(278)).hasMessageContaining("number 278");
  }

  @Test
  void aTextTooLargeToTranslateIsRefused() {
    assertThatThrownBy(() -> translate("INSERT INTO t VALUES (VERSION())" + ",(1)".repeat(300_000)))
        .hasMessageContaining(
            "that Dormer translates for MySQL 5 may have at most 1,000,000 words");
  }

  @Test
  void anyJumbleIsTranslatedOrRefused() {
    List<String> pieces =
        List.of(
            """
            SELECT|SELECT a FROM t|FROM|SET|SHOW|GLOBAL|SHOW VARIABLES|LIKE|VERSION()|@@version|(|)|,|;|.|=|0|?|\
            FOR UPDATE|FOR SHARE|OF|t|AS|NOWAIT|COLLATE|NAMES|utf8mb4_0900_ai_ci|transaction_isolation|\
            @@transaction_isolation|collation_connection|information_schema_stats_expiry|/*!80000|*/|'|''|\
            `version`()|@@global.`version`|@@`version`|collation_server|:=|SKIP|DEFAULT|VARIABLES|\
            information_schema.keywords|ALTER TABLE|RENAME COLUMN|TO"""
                .split("\\|", -1));
    Random random = new Random(7);
    for (int round = 0; round < 20_000; round++) {
      String sql =
          String.join(
              " ",
              random.ints(1 + random.nextInt(8), 0, pieces.size()).mapToObj(pieces::get).toList());
      try {
        assertThat(translate(sql)).as(sql).isNotBlank();
      } catch (StatementException refusal) {
        assertThat(refusal).as(sql).hasMessageStartingWith("The server is really MySQL 5");
      } catch (RuntimeException fault) {
        throw new AssertionError(sql, fault);
      }
      if (!EMULATION.concerns(sql)) {
        Translation unfiltered =
            new Translation(sql, new Tokens(sql, GRAMMAR), 5_06_51, Timing.LATER);
        assertThatCode(() -> assertThat(unfiltered.edits().apply(null)).isSameAs(sql))
            .as("No rule applies where there is no clue: %s", sql)
            .doesNotThrowAnyException();
      }
    }
  }
}
