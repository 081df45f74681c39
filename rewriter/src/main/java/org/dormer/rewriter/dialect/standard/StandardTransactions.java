package org.dormer.rewriter.dialect.standard;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.term.Term;

/** Units of work as JDBC has them. */
record StandardTransactions(Engine engine) implements Transactions {
  @Override
  public Unit beginSnapshot(Backend backend) {
    return begin(Control.BEGIN_SNAPSHOT, backend);
  }

  /** The rows that decide what is written must not change before that is done. */
  @Override
  public Unit beginWrite(Backend backend, Command.Write write) {
    return beginSnapshot(backend);
  }

  /**
   * Triggers, foreign keys and defaults can tell a series from one statement, so a temporary table
   * serves wherever it is known to work. On H2 that is slow, and elsewhere it can hold no large
   * object, so there a series serves unless a trigger could tell.
   */
  @Override
  public Optional<Series> beginSeries(
      Backend backend, Command.Write write, List<? extends Term> columns) {
    boolean suitsTable =
        !engine.isH2()
            && engine != Engine.OTHER
            && columns.stream().map(Term::type).noneMatch(StandardTypes::isLargeObject);
    return suitsTable || hasTriggers(backend)
        ? Optional.empty()
        : Optional.of(series(begin(Control.SAVEPOINT, backend)));
  }

  private boolean hasTriggers(Backend backend) {
    return engine
        .statementTriggers()
        .map(table -> Sql.words("SELECT 1 FROM", table, "FETCH FIRST 1 ROW ONLY"))
        .flatMap(any -> Probes.first(backend, any, List.of(StandardTypes.BIGINT)))
        .isPresent();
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
