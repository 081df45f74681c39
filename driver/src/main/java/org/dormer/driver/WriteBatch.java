package org.dormer.driver;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.dormer.driver.vendor.KeyRange;
import org.dormer.driver.vendor.WriteRules;

/** A batch that holds a window write. Its entries run one by one, under the vendor's rules. */
final class WriteBatch {
  interface Entry {
    WriteOutcome run() throws SQLException;
  }

  private WriteBatch() {}

  /** Gives the update counts, and adds the generated keys to {@code keys}. */
  static long[] run(List<Entry> entries, WriteRules rules, Statement caller, List<KeyRange> keys)
      throws SQLException {
    long[] counts = new long[entries.size()];
    List<SQLException> errors = new ArrayList<>();
    int tried = 0;
    for (boolean going = true; going && tried < counts.length; tried++) {
      try {
        WriteOutcome outcome = entries.get(tried).run();
        counts[tried] = outcome.count();
        keys.addAll(outcome.keys());
      } catch (SQLException e) {
        SQLException error =
            e instanceof BatchUpdateException && e.getCause() instanceof SQLException cause
                ? cause
                : e;
        counts[tried] = Statement.EXECUTE_FAILED;
        errors.add(error);
        going = rules.continuesBatchAfter(error);
      }
    }
    if (!errors.isEmpty()) {
      throw rules.batchFailure(errors, Arrays.copyOf(counts, tried), counts.length, caller);
    }
    return counts;
  }
}
