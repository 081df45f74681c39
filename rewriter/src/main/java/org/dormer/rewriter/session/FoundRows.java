package org.dormer.rewriter.session;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Probes;

/** Keeps {@code FOUND_ROWS()} right after a query of Dormer's: the backend has that of a pull. */
final class FoundRows {
  private static final long NONE = -1;

  private final Dialect dialect;

  /** Of the last statement, if Dormer ran it. */
  private volatile long count = NONE;

  FoundRows(Dialect dialect) {
    this.dialect = dialect;
  }

  void set(long rows) {
    count = rows;
  }

  /** Gives the backend the count if the next statement reads it, and forgets it either way. */
  void beforePassThrough(Route.PassThrough route, Backend backend) throws SQLException {
    long last = count;
    if (last == NONE) {
      return;
    }
    count = NONE;
    Optional<Sql> query = route.readsFoundRows() ? dialect.foundRowsQuery(last) : Optional.empty();
    if (query.isPresent()) {
      Errors.translate(
          dialect,
          () -> Probes.first(backend, query.get(), List.of(DataType.of(SqlType.BIGINT, 1, 0))));
    }
  }
}
