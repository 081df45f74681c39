package org.dormer.compat.values;

import static org.dormer.compat.values.Awkward.TEXTS;
import static org.dormer.compat.values.Awkward.assertSurvives;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.dormer.compat.Scratch;
import org.dormer.compat.Sqlite;
import org.dormer.compat.standard.Database;
import org.dormer.compat.standard.Release;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class EmbeddedValuesTest {
  @Test
  void textSurvivesOnSqlite() throws SQLException {
    try (Scratch sqlite = Scratch.on(Sqlite.OLD)) {
      assertTextSurvives(sqlite.owner(), "HEX(%s)");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2_1_4", "DERBY_10_16"})
  void textSurvivesOnStandardDatabases(Release release) throws SQLException {
    try (Database database = release.create(false)) {
      assertTextSurvives(database.connection, "SUBSTR(%s || '.', 1)");
    }
  }

  private static void assertTextSurvives(Connection connection, String function)
      throws SQLException {
    String name = "\"a'?\"\"\\{`]\"";
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t (id INT, " + name + " VARCHAR(30))");
    }
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
      for (String text : TEXTS) {
        insert.setInt(1, TEXTS.indexOf(text));
        insert.setString(2, text);
        insert.executeUpdate();
      }
    }
    String uploaded = function.formatted("<<" + name + ">>");
    assertSurvives(connection, "SELECT " + uploaded + " \"?'\"\"--\" FROM t ORDER BY id");
    assertSurvives(
        connection,
        "SELECT id FROM t WHERE " + name + " IN (SELECT <<" + name + ">> FROM t) ORDER BY id");
    assertSurvives(connection, "SELECT * FROM (SELECT t.*, <<id>> n FROM t) d ORDER BY id");
    Awkward.assertParametersSurvive(connection, function, "CAST(? AS VARCHAR(30))");
    for (String text : TEXTS) {
      // SQLite ends a statement at a NUL.
      Awkward.assertLiteralSurvives(connection, name, text.replace("\0", ""));
    }
  }
}
