package org.dormer.proxy.gateway.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.dormer.driver.wire.CharacterSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementAllowlistTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "VALUES (load_f\u0131le('f'))",
        "SELECT TOP 1FILE_READ('f')",
        "SELECT [FILE_READ]('f')",
        "SELECT * FROM TABLE(SYSCS_DIAG.ERROR_LOG_READER('f')) t",
        "SELECT * FROM NEW org.apache.derby.diag.ErrorLogReader('f') t",
        "SELECT * FROM NEW \"org.apache.derby.diag.StatementDuration\"('f') t",
        "SELECT sql_text FROM syscs_diag.statement_cache",
        "CREATE TEXT TABLE t (x INT)",
        "CALL SYSCS_UTIL.SYSCS_BACKUP_DATABASE('f')"
      })
  void noSpellingReachesAFile(String sql) {
    assertThatThrownBy(() -> translate(sql, DatabaseKind.STANDARD))
        .hasMessageStartingWith("The gateway does not allow");
  }

  @Test
  void aJdbcEscapeJoinsNoWords() throws SQLException {
    assertThat(translate("SELECT LOAD_{x}FILE('f')", DatabaseKind.MYSQL))
        .isEqualTo("SELECT LOAD_ {x} FILE('f')");
    assertThatThrownBy(() -> translate("SELECT 1 INTO {x} OUTFILE 'f'", DatabaseKind.MYSQL))
        .hasMessageContaining("OUTFILE");
  }

  @Test
  void namesAndTextsThatOnlyLookAlikePass() throws SQLException {
    String sql =
        "SELECT file_read, größe, a$b, \"1 x\", 'FILE_READ(1)' FROM t WHERE upload_file(1)";
    assertThat(translate(sql, DatabaseKind.STANDARD)).isEqualTo(sql);
  }

  private static String translate(String sql, DatabaseKind databaseKind) throws SQLException {
    return new TranslatedStatement(
            new ClientStatement(sql, CharacterSet.UTF8MB4, databaseKind), databaseKind)
        .sql();
  }
}
