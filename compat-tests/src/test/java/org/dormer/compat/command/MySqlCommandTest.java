package org.dormer.compat.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.compat.command.Outcome.query;

import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
class MySqlCommandTest {
  @RegisterExtension
  static final Scratch mysql =
      Scratch.on(Server.MYSQL_5_7)
          .with(
              "SET sql_mode = ''",
              """
              CREATE TABLE t (b TINYINT(1), y YEAR, z INT(5) ZEROFILL, f FLOAT, d DOUBLE, e DOUBLE(6,2),
                n DECIMAL(8,2), dt DATETIME(3), da DATE, ti TIME, bi BIT(9))""",
              """
              INSERT INTO t VALUES (5, 2020, 42, 1.2345678, 1e20, 1.5, 3.1, '2020-01-02 03:04:05.12',
                '0000-00-00', '-100:00:01', 5)""");

  private static Outcome csv(String script) throws SQLException {
    return query(script, mysql.url(Account.OWNER), "--format=csv", "--no-header", "--verbatim");
  }

  @Test
  void valuesLookAsInMysqlsOwnClientWithAndWithoutAWindow() throws SQLException {
    String row =
        "5,2020,00042,1.23457,1e20,1.50,3.10,2020-01-02 03:04:05.120,0000-00-00,-100:00:01,0x0005,1\n";
    assertThat(csv("SELECT *, 1 FROM t; SELECT *, RANK() OVER () FROM t"))
        .isEqualTo(new Outcome(0, row + row, ""));
  }

  @Test
  void storedProgramsWorkWithAndWithoutDelimiter() throws SQLException {
    String script =
        """
        delimiter $$
        /*!50003 CREATE*/ /*!50003 PROCEDURE p() BEGIN SELECT '$$'; END */$$
        CREATE PROCEDURE q() BEGIN SELECT 2; END$$
        DELIMITER ;
        /*!90000 nothing */;
        CREATE PROCEDURE r() BEGIN
          IF 1 THEN BEGIN SELECT 3; END; END IF; # it's; fine
          SELECT 4;
        END;
        CALL p(); CALL q(); CALL r()""";
    assertThat(csv(script)).isEqualTo(new Outcome(0, "$$\n2\n3\n4\n", ""));
  }

  @Test
  void backslashesFollowTheSessionsMode() throws SQLException {
    assertThat(csv("SELECT 'a\\';'; SET sql_mode = NO_BACKSLASH_ESCAPES; SELECT 'b\\'; SELECT ';'"))
        .isEqualTo(new Outcome(0, "a';\nb\\\n;\n", ""));
  }

  @Test
  void checkTellsWhatIsLackingAndWhatIsDenied() throws SQLException {
    Outcome reader = Outcome.check(mysql.url(Account.READER));
    assertThat(reader.status()).isZero();
    assertThat(reader.out())
        .contains("MySQL 5.7", "GRANT CREATE TEMPORARY TABLES")
        .containsPattern("Window functions +\\| lacks it +\\| Dormer computes it");
    Outcome owner = Outcome.check(mysql.url(Account.OWNER) + "&dormer.mode=never");
    assertThat(owner.status()).isOne();
    assertThat(owner.out()).contains("Temporary tables  yes", "Window queries will not work");
  }
}
