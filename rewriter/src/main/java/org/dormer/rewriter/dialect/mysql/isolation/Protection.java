package org.dormer.rewriter.dialect.mysql.isolation;

import static org.dormer.rewriter.dialect.mysql.isolation.Attempts.Obstacle.NO_EXCLUSIVE_LOCKS;
import static org.dormer.rewriter.dialect.mysql.isolation.Attempts.Obstacle.NO_LOCKS;
import static org.dormer.rewriter.dialect.mysql.isolation.Attempts.Obstacle.NO_TABLE_LOCKS;
import static org.dormer.rewriter.dialect.mysql.isolation.Attempts.Obstacle.NO_TRANSACTION;

import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Transactions.Unit;
import org.dormer.rewriter.syntax.Command;

/**
 * The transaction and the locks of an attempt. The first has the locks that the native statement
 * would take. Once other clients have got in the way, later ones hold them off as far as they can.
 */
final class Protection implements Unit {
  /** After so many conflicts, a view that shows no definition is taken to hide a MyISAM table. */
  private static final int OPAQUE_CONFLICTS = 3;

  /** After so many, even a query locks rows, which the caller's transaction then keeps locked. */
  private static final int QUERY_CONFLICTS = 6;

  private final Attempts attempts;
  private final TableAccess access;
  private final Backend backend;
  private final boolean locksRows;
  private final Optional<Unit> transaction;
  private final IsolationLevel level;
  private boolean locksTables;

  /** Begins the transaction, unless the caller has one. */
  Protection(Attempts attempts) {
    this.attempts = attempts;
    access = attempts.access;
    backend = attempts.backend;
    SessionState session = attempts.session;
    locksRows =
        !attempts.hasMet(NO_LOCKS)
            && (attempts
                    .write()
                    .filter(write -> RowLocks.areNative(write, session.level()))
                    .isPresent()
                || (attempts.dependsOnState
                    ? attempts.arePessimistic()
                    : attempts.conflicts() >= QUERY_CONFLICTS));
    boolean commits = attempts.write().filter(Protection::commits).isPresent();
    if (commits) {
      OwnTransaction.end(true, backend);
    }
    if (attempts.hasMet(NO_TRANSACTION)) {
      transaction = Optional.empty();
      level = IsolationLevel.READ_COMMITTED;
    } else {
      IsolationLevel wanted = wantedLevel();
      transaction =
          session.autocommit() || commits
              ? OwnTransaction.begin(
                  wanted,
                  session,
                  attempts.write().isPresent() || access.hasEffects() || access.hasOpaqueViews(),
                  backend)
              : Optional.empty();
      level = transaction.isPresent() ? wanted : session.level();
    }
  }

  /** DDL commits before it starts, and once more when it is done. */
  static boolean commits(Command.Write write) {
    return write.verb() == Command.Verb.CREATE_TABLE && !write.says("TEMPORARY");
  }

  private IsolationLevel wantedLevel() {
    IsolationLevel usual = attempts.session.level();
    if (!locksRows) {
      return attempts.dependsOnState ? usual : IsolationLevel.REPEATABLE_READ;
    } else if (!usual.isRepeatable() && !attempts.arePessimistic()) {
      return usual;
    }
    // This level locks within views. Unless the target is known and locked first, that deadlocks.
    boolean serializable =
        !access.areLockable() && (attempts.conflicts() > 0 || !access.hasOpaqueViews());
    return serializable || usual == IsolationLevel.SERIALIZABLE
        ? IsolationLevel.SERIALIZABLE
        : IsolationLevel.REPEATABLE_READ;
  }

  /** Takes the locks that come before any read. */
  void lock() {
    if (wantsTableLocks()) {
      try {
        locksTables = true; // Even a statement that is killed may have taken them.
        backend.await(Sql.words("LOCK TABLES", access.lockList()));
        return;
      } catch (BackendException refused) {
        if (refused.isTransient()) {
          throw refused;
        }
        attempts.meet(NO_TABLE_LOCKS);
        locksTables = false;
      }
    }
    if (locksRows && !attempts.hasMet(NO_EXCLUSIVE_LOCKS)) {
      access
          .changedBehindViews(level == IsolationLevel.SERIALIZABLE && attempts.conflicts() > 0)
          .forEach(table -> RowLocks.lockAll(table, backend));
    }
  }

  /**
   * LOCK TABLES would commit the caller's transaction, and release the caller's table locks. A
   * conflict proves that there are none of those.
   */
  private boolean wantsTableLocks() {
    boolean needed =
        attempts.hasMet(NO_TRANSACTION)
            || access.hasOtherEngines()
            || (access.hasOpaqueViews() && attempts.conflicts() >= OPAQUE_CONFLICTS);
    return needed
        && attempts.conflicts() > 0
        && (isOwn() || attempts.hasMet(NO_TRANSACTION))
        && !attempts.hasMet(NO_TABLE_LOCKS);
  }

  /** Whether the transaction is Dormer's. */
  boolean isOwn() {
    return transaction.isPresent();
  }

  boolean locksTables() {
    return locksTables;
  }

  boolean locksRows() {
    return locksRows && !locksTables;
  }

  /** Whether no other client can change what a read has seen until this ends. */
  boolean isComplete() {
    boolean repeatable = level.isRepeatable() && (isOwn() || !attempts.session.isolationUnknown());
    return locksTables
        || attempts.hasMet(NO_LOCKS)
        || (repeatable && access.readsOnlyInnoDb() && !mayReadStale());
  }

  /** Whether a view may be read from the snapshot, where the write itself would read past it. */
  boolean mayReadStale() {
    return locksRows() && level == IsolationLevel.REPEATABLE_READ && !access.areLockable();
  }

  /** A query with the locking clauses that it needs. */
  Sql locking(Sql query) {
    if (!locksRows()) {
      return query;
    }
    RowLocks locks = new RowLocks(access, attempts.session);
    return attempts.hasMet(NO_EXCLUSIVE_LOCKS) ? locks.shared(query) : locks.addTo(query);
  }

  /** Releases the table locks. That commits, so nothing may have been written. */
  void unlockTables() {
    if (locksTables) {
      backend.execute(Sql.of("UNLOCK TABLES"));
    }
  }

  @Override
  public void end(boolean keep) {
    Cleanup tables = this::unlockTables;
    try (tables) {
      transaction.ifPresent(own -> own.end(keep));
    }
  }
}
