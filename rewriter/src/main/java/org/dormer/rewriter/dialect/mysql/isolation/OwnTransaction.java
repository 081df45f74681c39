package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.Optional;
import java.util.function.Consumer;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.TransactionState;
import org.dormer.rewriter.dialect.Transactions.Unit;

/**
 * A transaction of Dormer's own. START TRANSACTION would commit the caller's work and release its
 * table locks, so it is made by turning autocommit off.
 */
final class OwnTransaction {
  private static final int TRANSACTION_IS_OPEN = 1568;
  private static final Sql AUTOCOMMIT_OFF = Sql.of("SET autocommit = 0");
  private static final Sql AUTOCOMMIT_ON = Sql.of("SET autocommit = 1");

  private OwnTransaction() {}

  /**
   * Empty if the caller has a transaction open. Unless the backend knows that it has none, only an
   * error tells.
   *
   * @param changes whether anything may be changed within it
   */
  static Optional<Unit> begin(
      IsolationLevel level, SessionState session, boolean changes, Backend backend) {
    if (session.autocommit() && backend.transaction() == TransactionState.AUTOCOMMIT) {
      backend.defer(nextLevel(level), OwnTransaction::fail);
      backend.defer(AUTOCOMMIT_OFF, OwnTransaction::fail);
      return Optional.of(keep -> endAndAutocommit(keep, changes, backend));
    }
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
        session.autocommit() ? withoutAutocommit(changes, backend) : keep -> end(keep, backend));
  }

  private static Unit withoutAutocommit(boolean changes, Backend backend) {
    try {
      backend.execute(AUTOCOMMIT_OFF);
    } catch (BackendException failure) {
      Cleanup undoing = () -> endAndAutocommit(false, changes, backend);
      try (undoing) {
        throw failure;
      }
    }
    return keep -> endAndAutocommit(keep, changes, backend);
  }

  private static void endAndAutocommit(boolean keep, boolean changes, Backend backend) {
    // A killed COMMIT may leave the transaction open, and autocommit would then commit it.
    Consumer<BackendException> rollBack =
        failure -> {
          Cleanup rollback = () -> end(false, backend);
          try (rollback) {
            throw failure;
          }
        };
    Cleanup autocommit =
        keep
            ? () -> backend.defer(AUTOCOMMIT_ON, killed -> backend.execute(AUTOCOMMIT_ON))
            : () -> backend.execute(AUTOCOMMIT_ON);
    try (autocommit) {
      if (keep && !changes) {
        backend.defer(ending(true), rollBack);
        return;
      }
      try {
        end(keep, backend);
      } catch (BackendException failure) {
        rollBack.accept(failure);
      }
    }
  }

  private static void fail(BackendException failure) {
    throw failure;
  }

  /** Ends whatever transaction is open. */
  static void end(boolean keep, Backend backend) {
    backend.execute(ending(keep));
  }

  private static Sql ending(boolean keep) {
    return Sql.of((keep ? "COMMIT" : "ROLLBACK") + " AND NO CHAIN NO RELEASE");
  }

  private static void setNextLevel(IsolationLevel level, Backend backend) {
    backend.execute(nextLevel(level));
  }

  private static Sql nextLevel(IsolationLevel level) {
    return Sql.of("SET TRANSACTION ISOLATION LEVEL " + level.sql());
  }
}
