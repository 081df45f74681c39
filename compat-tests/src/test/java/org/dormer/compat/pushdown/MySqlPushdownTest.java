package org.dormer.compat.pushdown;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MySqlPushdownTest extends PushdownContract {
  @RegisterExtension
  static final Comparison engines = Comparison.mysql(tables("utf8mb4_general_ci"));

  @Override
  Comparison engines() {
    return engines;
  }

  @Override
  String longText() {
    return "CONCAT(REPEAT('x', 1000), id)";
  }

  @Override
  String random() {
    return "RAND()";
  }

  @Test
  void filterUnderAnotherCollationStaysAbove() throws SQLException {
    assertKeepsWholePartition("people", "BINARY name = 'ANN'");
  }

  @Test
  void queryThatIsNotDeterministicIsEvaluatedOnceWithoutAnyWindow() throws SQLException {
    String sql =
        "WITH r AS (SELECT d, UUID() AS x FROM digits) SELECT COUNT(*) FROM r a JOIN r b USING (x)";
    assertThat(Answer.of(engines.old().reader(), sql).lines()).containsExactly("(10)");
  }
}
