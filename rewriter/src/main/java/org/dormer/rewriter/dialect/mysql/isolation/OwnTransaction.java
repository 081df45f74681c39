package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Transactions.Unit;

/**
 * A transaction of Dormer's own. START TRANSACTION would commit the caller's work and release its
 * table locks, so it is made by turning autocommit off.
 */
final class OwnTransaction {
  private static final int TRANSACTION_IS_OPEN = 1568;

  private OwnTransaction() {}

  /** Empty if the caller has a transaction open. After BEGIN, only an error tells of that. */
  static Optional<Unit> begin(IsolationLevel level, SessionState session, Backend backend) {
    try {
      setNextLevel(level, backend);
    } catch (BackendException failure) {
      if (failure.error().getErrorCode() == TRANSACTION_IS_OPEN) {
        return Optional.empty();
      }
      // A SET that is killed may take effect all the same.
      Cleanup usualLevel = () -> setNextLevel(session.level(), backend);
      try (usualLevel) {
        throw failure;
      }
    }
    return Optional.of(
        session.autocommit() ? withoutAutocommit(backend) : keep -> end(keep, backend));
  }

  private static Unit withoutAutocommit(Backend backend) {
    Cleanup rollback = () -> end(false, backend);
    Cleanup autocommit = () -> backend.execute(Sql.of("SET autocommit = 1"));
    try {
      backend.execute(Sql.of("SET autocommit = 0"));
    } catch (BackendException failure) {
      try (autocommit;
          rollback) {
        throw failure;
      }
    }
    return keep -> {
      try (autocommit) {
        try {
          end(keep, backend);
        } catch (BackendException failure) {
          // A killed COMMIT may leave the transaction open, and autocommit would then commit it.
          try (rollback) {
            throw failure;
          }
        }
      }
    };
  }

  /** Ends whatever transaction is open. */
  static void end(boolean keep, Backend backend) {
    backend.execute(Sql.of((keep ? "COMMIT" : "ROLLBACK") + " AND NO CHAIN NO RELEASE"));
  }

  private static void setNextLevel(IsolationLevel level, Backend backend) {
    backend.execute(Sql.of("SET TRANSACTION ISOLATION LEVEL " + level.sql()));
  }
}
