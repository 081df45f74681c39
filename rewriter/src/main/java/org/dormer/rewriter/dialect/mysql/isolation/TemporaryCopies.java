package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.UUID;
import java.util.function.Consumer;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.Sql;

/**
 * Copies the rows of one query at a time to a temporary table. Unlike any SELECT, that reads past
 * the snapshot and locks within every view, as a write does.
 */
final class TemporaryCopies implements Cleanup {
  private final String name = "dormer_" + UUID.randomUUID().toString().replace("-", "");
  private final Backend backend;
  private boolean mayExist;

  TemporaryCopies(Backend backend) {
    this.backend = backend;
  }

  /** Whether the account may make a temporary table here and now. */
  boolean areAllowed() {
    try {
      make(Sql.of("(n INT)"), backend::execute);
      return true;
    } catch (BackendException refused) {
      if (refused.isTransient()) {
        throw refused;
      }
      return false;
    }
  }

  /** Replaces the copy, and gives its name. */
  String make(Sql query, Consumer<Sql> sender) {
    close();
    try {
      sender.accept(Sql.words("CREATE TEMPORARY TABLE", name, query));
      mayExist = true;
    } catch (BackendException failure) {
      mayExist = failure.isTransient();
      throw failure;
    }
    return name;
  }

  /** Copies the rows of a query, and gives the query that reads them. */
  Sql readOf(Sql query) {
    return Sql.words("SELECT * FROM", make(query, backend::await), ProbeTypes.NO_LIMIT);
  }

  @Override
  public void close() {
    if (mayExist) {
      mayExist = false;
      backend.execute(Sql.words("DROP TEMPORARY TABLE IF EXISTS", name));
    }
  }
}
