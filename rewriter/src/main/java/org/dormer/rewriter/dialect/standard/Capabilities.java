package org.dormer.rewriter.dialect.standard;

import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;

/**
 * What a backend's release can do, by whether it compiles a query that needs it.
 *
 * @param values whether it has the VALUES table, without which Dormer cannot help it
 * @param untyped whether a bare NULL or parameter may stand in a select list
 * @param bareIntervals whether {@code 1 MONTH} is an interval
 */
record Capabilities(
    boolean values, boolean windows, boolean with, boolean untyped, boolean bareIntervals) {
  /** Empty if the connection is in no state to tell, as in a transaction that has failed. */
  static Optional<Capabilities> probe(Backend backend) {
    String from = " FROM " + StandardDialect.ONE_ROW;
    try {
      backend.describe(Sql.of("SELECT 0" + from));
    } catch (BackendException failure) {
      return String.valueOf(failure.error().getSQLState()).startsWith("42")
          ? Optional.of(new Capabilities(false, false, false, false, false))
          : Optional.empty();
    }
    return Optional.of(
        new Capabilities(
            true,
            compiles("SELECT RANK() OVER (ORDER BY dormer_0)" + from, backend),
            compiles("WITH dormer AS (SELECT dormer_0" + from + ") SELECT * FROM dormer", backend),
            compiles("SELECT NULL" + from, backend),
            compiles("SELECT CURRENT_DATE + 1 MONTH AS dormer" + from, backend)));
  }

  static boolean compiles(String sql, Backend backend) {
    try {
      backend.describe(Sql.of(sql));
      return true;
    } catch (BackendException rejected) {
      return false;
    }
  }
}
