package org.dormer.rewriter.dialect.standard;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;

/** Units of work as JDBC has them. */
record StandardTransactions(Engine engine, Grammar grammar, Predicate<Span> isVolatile)
    implements Transactions {
  @Override
  public Attempt begin(Work work, Backend backend, Workspace workspace) {
    return new StandardAttempt(this, work, backend, 0);
  }

  /**
   * Triggers, foreign keys and defaults can tell a series from one statement, so a temporary table
   * serves wherever it is known to work. On H2 that is slow, and elsewhere it can hold no large
   * object, so there a series serves unless a trigger could tell.
   */
  Optional<Series> beginSeries(Backend backend, List<? extends Term> columns) {
    boolean suitsTable =
        !engine.isH2()
            && engine != Engine.OTHER
            && columns.stream().map(Term::type).noneMatch(StandardTypes::isLargeObject);
    return suitsTable || hasTriggers(backend)
        ? Optional.empty()
        : Optional.of(series(TransactionControl.SAVEPOINT.begin(backend)));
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
}
