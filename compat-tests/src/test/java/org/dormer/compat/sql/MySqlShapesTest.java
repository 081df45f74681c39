package org.dormer.compat.sql;

import java.sql.SQLException;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The shapes of query that MySQL 8 reads and MySQL 5 does not. */
class MySqlShapesTest {
  @RegisterExtension static final Comparison mysql = Comparison.mysql(Scripts.read("mysql-tables"));

  static String[] answers() {
    return Scripts.read("mysql-shapes");
  }

  @ParameterizedTest
  @MethodSource
  void answers(String query) throws SQLException {
    mysql.assertSameRows(query);
  }
}
