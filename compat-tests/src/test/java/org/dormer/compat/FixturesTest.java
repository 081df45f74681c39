package org.dormer.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The other tests prove nothing unless the old engines are old and differences are noticed. */
class FixturesTest {
  @RegisterExtension static final Scratch sqlite = Scratch.on(Sqlite.CURRENT);

  @ParameterizedTest
  @CsvSource({
    "MYSQL_5_5, MYSQL, 5.5.",
    "MYSQL_5_5, MARIADB, 5.5.",
    "MYSQL_5_7, MYSQL, 5.7.",
    "MYSQL_5_7, MARIADB, 5.7.",
    "MYSQL_8_4, MYSQL, 8.4.",
    "MYSQL_8_4, MARIADB, 8.4.",
    "MARIADB, MYSQL, MariaDB",
    "MARIADB, MARIADB, MariaDB"
  })
  void serverIsTheNamedRelease(Server server, Connector connector, String version)
      throws SQLException {
    try (Scratch database = Scratch.on(server, connector)) {
      assertReadOnlyRelease(database, "VERSION()", version);
    }
  }

  @Test
  void oldSqliteIsOld() throws SQLException {
    try (Scratch database = Scratch.on(Sqlite.OLD)) {
      assertReadOnlyRelease(database, "sqlite_version()", "3.23.1");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          VALUES (1), (2)           | VALUES (2), (1)           | true  | false
          VALUES (1.0)              | VALUES (1.0000000001)     | true  | true
          VALUES (1.0)              | VALUES (1.00000001)       | false | false
          VALUES (9e999)            | VALUES (1.0)              | false | false
          VALUES (1)                | VALUES (1.0)              | false | false
          VALUES (1)                | VALUES ('1')              | false | false
          VALUES (NULL)             | VALUES ('NULL')           | false | false
          VALUES (1), (1), (2)      | VALUES (1), (2), (2)      | false | false
          VALUES (1)                | VALUES (1), (1)           | false | false
          SELECT 1 AS a             | SELECT 1 AS b             | false | false
          """)
  void differencesAreNoticed(String first, String second, boolean inAnyOrder, boolean inOrder)
      throws SQLException {
    Answer expected = Answer.of(sqlite.vendor(), first);
    Answer actual = Answer.of(sqlite.vendor(), second);
    assertThat(actual.differenceFrom(expected, false).isEmpty()).isEqualTo(inAnyOrder);
    assertThat(actual.differenceFrom(expected, true).isEmpty()).isEqualTo(inOrder);
  }

  private static void assertReadOnlyRelease(Scratch database, String function, String version)
      throws SQLException {
    Connection reader = database.connectWithoutDormer(Account.READER);
    assertThat(Answer.of(reader, "SELECT " + function).lines().get(0)).contains(version);
    assertThatThrownBy(() -> Scratch.execute(reader, "CREATE TABLE t (x INT)"))
        .hasMessageFindingMatch("denied|readonly");
  }
}
