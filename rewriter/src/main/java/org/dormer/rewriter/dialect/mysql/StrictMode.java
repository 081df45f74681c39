package org.dormer.rewriter.dialect.mysql;

import java.sql.SQLDataException;
import java.util.List;
import java.util.Map;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;

/** What is only a warning in a SELECT fails a write in strict mode, so it must fail its reads. */
final class StrictMode {
  /** The codes of such warnings, with their SQLSTATE. */
  private static final Map<Integer, String> FATAL =
      Map.of(
          1260, "HY000", // GROUP_CONCAT cut a row.
          1264, "22003", // Out of range.
          1292, "22007", // Truncated incorrect value.
          1365, "22012", // Division by zero.
          1366, "HY000", // Incorrect value for a column.
          1411, "HY000", // Incorrect value for a function.
          1441, "22008", // Date overflow.
          3020, "2201E"); // Invalid argument for a logarithm.

  private static final List<DataType> COLUMNS =
      List.of(MySqlTypes.TEXT, MySqlTypes.UNSIGNED, MySqlTypes.TEXT);

  private StrictMode() {}

  /** Throws the first such warning of the last query. */
  static void check(Backend backend) {
    if (!backend.mayHaveWarned()) {
      return;
    }
    try (Rows warnings = backend.probe(Sql.of("SHOW WARNINGS"), COLUMNS)) {
      for (Batch batch = warnings.next(); batch != null; batch = warnings.next()) {
        for (int row = 0; row < batch.size(); row++) {
          int code = (int) batch.column(1).integer(row);
          if (batch.column(0).text(row).equals("Warning") && FATAL.containsKey(code)) {
            throw new BackendException(
                new SQLDataException(batch.column(2).text(row), FATAL.get(code), code));
          }
        }
      }
    }
  }
}
