package org.dormer.compat.sql;

import java.sql.SQLException;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The shapes of query that only a later SQLite reads, or that Dormer must read as SQLite does. */
class SqliteShapesTest {
  @RegisterExtension
  static final Comparison sqlite = Comparison.sqlite(Scripts.read("sqlite-tables"));

  static String[] answers() {
    return Scripts.read("sqlite-shapes");
  }

  @ParameterizedTest
  @MethodSource
  void answers(String query) throws SQLException {
    sqlite.assertSameRowsInOrder(query);
  }

  @Test
  void expandsAStarUnderFullColumnNames() throws SQLException {
    try (Comparison full = Comparison.sqlite(Scripts.read("sqlite-tables"))) {
      full.configureSessions("PRAGMA full_column_names = 1");
      full.configureSessions("PRAGMA short_column_names = 0");
      full.assertSameRows("SELECT *, COUNT(*) OVER () FROM shop JOIN sale ON shop = shop.id");
    }
  }
}
