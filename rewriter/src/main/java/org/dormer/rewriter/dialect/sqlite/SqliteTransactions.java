package org.dormer.rewriter.dialect.sqlite;

import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.syntax.Command;

/** A savepoint is a transaction where there is none, and a part of one where there is. */
final class SqliteTransactions implements Transactions {
  @Override
  public Unit beginSnapshot(Backend backend) {
    // Rolling back would stop the caller's other open queries, and there is nothing to undo.
    Unit unit = beginWrite(backend);
    return keep -> unit.end(true);
  }

  @Override
  public Unit beginWrite(Backend backend) {
    backend.execute(Sql.of("SAVEPOINT dormer"));
    return keep -> {
      if (!keep) {
        backend.execute(Sql.of("ROLLBACK TO dormer"));
      }
      backend.execute(Sql.of("RELEASE dormer"));
    };
  }

  @Override
  public Unit beginCreated(Backend backend, boolean temporary) {
    return beginWrite(backend);
  }

  @Override
  public UnaryOperator<Sql> locking(Command.Write write) {
    return query -> query;
  }

  /** SQLite reports the last key, which the last batch leaves. */
  @Override
  public Runnable keepFirstKey(Backend backend) {
    return () -> {};
  }
}
