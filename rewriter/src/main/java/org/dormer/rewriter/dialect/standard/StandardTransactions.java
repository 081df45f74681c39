package org.dormer.rewriter.dialect.standard;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.syntax.Command;

/** Units of work as JDBC has them. */
final class StandardTransactions implements Transactions {
  @Override
  public Unit beginSnapshot(Backend backend) {
    return begin(Control.BEGIN_SNAPSHOT, backend);
  }

  /** The rows that decide what is written must not change before that is done. */
  @Override
  public Unit beginWrite(Backend backend, Command.Write write) {
    return beginSnapshot(backend);
  }

  @Override
  public Optional<Series> beginSeries(Backend backend) {
    return Optional.of(series(begin(Control.SAVEPOINT, backend)));
  }

  private static Series series(Unit unit) {
    return new Series() {
      /** Statements of a few fixed sizes are compiled once. */
      @Override
      public int size(int available) {
        return Integer.highestOneBit(available);
      }

      @Override
      public void sent() {}

      @Override
      public void end(boolean keep) {
        unit.end(keep);
      }
    };
  }

  private static Unit begin(Control start, Backend backend) {
    backend.execute(start.sql());
    return keep -> backend.execute((keep ? Control.KEEP : Control.UNDO).sql());
  }

  @Override
  public UnaryOperator<Sql> locking(Command.Write write) {
    return query -> query;
  }

  @Override
  public Consumer<Backend> readCheck(Command.Write write) {
    return backend -> {};
  }
}
