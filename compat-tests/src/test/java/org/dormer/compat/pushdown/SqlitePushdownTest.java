package org.dormer.compat.pushdown;

import java.sql.SQLException;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SqlitePushdownTest extends PushdownContract {
  @RegisterExtension static final Comparison engines = Comparison.sqlite(tables("NOCASE"));

  @Override
  Comparison engines() {
    return engines;
  }

  @Override
  String longText() {
    return "HEX(ZEROBLOB(500)) || id";
  }

  @Override
  String random() {
    return "RANDOM()";
  }

  @Test
  void filterOnTheTypeOfAKeyStaysAbove() throws SQLException {
    engines.execute(
        "CREATE TABLE mixed (id, name)",
        "INSERT INTO mixed VALUES (1, 1), (2, 1.0), (3, 1), (4, 2)");
    assertKeepsWholePartition("mixed", "typeof(name) = 'real'");
  }

  @Test
  void filterUnderAnotherCollationStaysAbove() throws SQLException {
    assertKeepsWholePartition("people", "name = 'ANN' COLLATE BINARY");
  }
}
