package org.dormer.driver;

import java.sql.SQLException;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.mysql.ParseSettings;
import org.jspecify.annotations.Nullable;

/**
 * Runs a server-side prepared statement under the session settings that it was prepared with, such
 * as sql_mode and the default database, as MySQL does.
 */
final class PreparedSettings {
  private final Backend backend;

  /** Known until the caller sends something that may change a setting. */
  private volatile @Nullable ParseSettings current;

  interface Work<T> {
    T run() throws SQLException;
  }

  PreparedSettings(Backend backend) {
    this.backend = backend;
  }

  ParseSettings current() throws SQLException {
    ParseSettings known = current;
    if (known == null) {
      try {
        known = ParseSettings.read(backend);
      } catch (BackendException e) {
        throw e.error();
      }
      current = known;
    }
    return known;
  }

  void forget() {
    current = null;
  }

  <T> T under(ParseSettings prepared, String sql, Work<T> work) throws SQLException {
    ParseSettings now = current();
    ParseSettings wanted = prepared.forExecution(sql, now);
    // A change that is killed may take effect all the same, so it is undone in any case.
    Cleanup back = () -> change(wanted, now);
    try (back) {
      change(now, wanted);
      return work.run();
    } catch (BackendException e) {
      throw e.error();
    }
  }

  private void change(ParseSettings from, ParseSettings to) {
    to.setFrom(from).map(Sql::of).ifPresent(backend::execute);
    to.useFrom(from).map(Sql::of).ifPresent(backend::execute);
  }
}
