package org.dormer.rewriter.dialect.sqlite;

import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.syntax.Command;

/** A savepoint is a transaction where there is none, and a part of one where there is. */
final class SqliteTransactions implements Transactions {
  private static final int ERROR = 1;
  private static final int BUSY = 5;
  private static final int CONSTRAINT = 19;

  /** A write is always one statement, since {@code changes()} would count only the last. */
  @Override
  public Attempt begin(Work work, Backend backend, Workspace workspace) {
    Unit unit = beginSnapshot(backend);
    try {
      lock(work.statement(), backend);
    } catch (BackendException failure) {
      unit.end(false);
      throw failure;
    }
    return Attempt.within(unit, backend);
  }

  /** It is never rolled back: reads leave nothing to undo, and one statement undoes itself. */
  private static Unit beginSnapshot(Backend backend) {
    backend.execute(Sql.of("SAVEPOINT dormer"));
    return keep -> {
      try {
        backend.execute(Sql.of("RELEASE dormer"));
      } catch (BackendException failure) {
        // Only a commit fails like this, so the transaction that it leaves open is Dormer's own.
        if (code(failure) == BUSY || code(failure) == CONSTRAINT) {
          backend.execute(Sql.of("ROLLBACK"));
        }
        throw failure;
      }
    };
  }

  /**
   * The write lock comes first, because SQLite does not wait for it once it has read. Taking it
   * resets {@code changes()}, so a write that reads that count does without.
   */
  static void lock(Command.Body statement, Backend backend) {
    if (statement instanceof Command.Write write
        && write.verb() != Command.Verb.CREATE_TABLE
        && !write.span().calls("CHANGES"::equals)) {
      try {
        backend.execute(Sql.words("DELETE FROM", write.target().text(), "WHERE 0"));
      } catch (BackendException failure) {
        // A view may allow the write but no DELETE.
        if (code(failure) != ERROR) {
          throw failure;
        }
      }
    }
  }

  private static int code(BackendException failure) {
    return failure.error().getErrorCode();
  }
}
