package org.dormer.rewriter.dialect.mysql;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.term.Term;

/**
 * START TRANSACTION would commit the caller's work and release its table locks, so a unit of
 * Dormer's own is made by turning autocommit off.
 */
final class MySqlTransactions implements Transactions {
  private static final int TRANSACTION_IS_OPEN = 1568;
  private static final Set<String> BLOCK_ENDS = Set.of(")", "UNION", "INTERSECT", "EXCEPT");

  private final Variables variables;
  private final Grammar grammar;

  MySqlTransactions(Variables variables, Grammar grammar) {
    this.variables = variables;
    this.grammar = grammar;
  }

  @Override
  public Unit beginSnapshot(Backend backend) {
    return begin(backend, "REPEATABLE READ");
  }

  @Override
  public Unit beginWrite(Backend backend, Command.Write write) {
    if (write.verb() == Command.Verb.CREATE_TABLE && !write.says("TEMPORARY")) {
      end(backend, true); // DDL commits before it starts, and once more when it is done.
      if (!variables.autocommit()) {
        return keep -> end(backend, keep);
      }
    }
    return begin(backend, variables.isolation());
  }

  /** In ON DUPLICATE KEY UPDATE, a function such as LAST_INSERT_ID() would see each statement. */
  @Override
  public Optional<Series> beginSeries(
      Backend backend, Command.Write write, List<? extends Term> columns) {
    Span tail = write.span().after(requireNonNull(write.source()).span());
    return tail.calls(MySqlFunctions.OF_THIS_STATEMENT::contains)
        ? Optional.empty()
        : Optional.of(new InsertSeries(backend));
  }

  private static void end(Backend backend, boolean keep) {
    backend.execute(Sql.of((keep ? "COMMIT" : "ROLLBACK") + " AND NO CHAIN NO RELEASE"));
  }

  /** A transaction of the caller's is used as it is. After BEGIN, only this error tells of it. */
  private Unit begin(Backend backend, String isolation) {
    if (!variables.autocommit()) {
      return Unit.NONE;
    }
    try {
      setNextIsolation(backend, isolation);
    } catch (BackendException failure) {
      if (failure.error().getErrorCode() == TRANSACTION_IS_OPEN) {
        return Unit.NONE;
      }
      // A SET that is killed may take effect all the same.
      Cleanup usualLevel = () -> setNextIsolation(backend, variables.isolation());
      try (usualLevel) {
        throw failure;
      }
    }
    Cleanup rollback = () -> end(backend, false);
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
      try {
        end(backend, keep);
      } catch (BackendException failure) {
        // A killed COMMIT may leave the transaction open, and autocommit would then commit it.
        try (rollback) {
          throw failure;
        }
      } finally {
        autocommit.close();
      }
    };
  }

  private static void setNextIsolation(Backend backend, String level) {
    backend.execute(Sql.of("SET TRANSACTION ISOLATION LEVEL " + level.replace('-', ' ')));
  }

  /**
   * Below REPEATABLE READ, InnoDB does not lock what INSERT ... SELECT, CREATE TABLE or a one-table
   * UPDATE reads.
   */
  @Override
  public UnaryOperator<Sql> locking(Command.Write write) {
    boolean always =
        write.verb() == Command.Verb.DELETE
            || (write.verb() == Command.Verb.INSERT && write.source() == null)
            || (write.verb() == Command.Verb.UPDATE
                && From.parse(write.tables()) instanceof From.Join);
    return always || !variables.isolation().startsWith("READ") ? this::shareLocked : query -> query;
  }

  /** The clause covers one SELECT, so each of them gets it. */
  private Sql shareLocked(Sql query) {
    Tokens tokens = new Tokens(query.text(), grammar);
    TreeSet<Integer> ends = new TreeSet<>();
    for (int i = 0; i < tokens.all().to(); i++) {
      if (tokens.get(i).is("SELECT")) {
        int end = i;
        while (end < tokens.all().to() && !tokens.get(end).isAny(BLOCK_ENDS)) {
          end = tokens.after(end);
        }
        ends.add(tokens.get(end - 1).end());
      }
    }
    StringBuilder text = new StringBuilder(query.text());
    ends.descendingSet().forEach(end -> text.insert(end, " LOCK IN SHARE MODE"));
    return new Sql(text.toString(), query.arguments());
  }

  @Override
  public Consumer<Backend> readCheck(Command.Write write) {
    return variables.isStrictFor(write) ? StrictMode::check : backend -> {};
  }

  /** LAST_INSERT_ID() is zero for as long as no statement of the series has generated a key. */
  private static final class InsertSeries implements Series {
    private final Backend backend;
    private final BigInteger keyBefore;
    private BigInteger firstKey = BigInteger.ZERO;

    InsertSeries(Backend backend) {
      this.backend = backend;
      keyBefore = lastKey();
      backend.execute(Sql.of("SAVEPOINT dormer_series"));
      setLastKey(BigInteger.ZERO);
    }

    /** InnoDB reserves 1, 2, 4, ... keys at a time, and would leave a gap for those not used. */
    @Override
    public int size(int available) {
      return Integer.highestOneBit(available + 1) - 1;
    }

    @Override
    public void sent() {
      if (firstKey.signum() == 0) {
        firstKey = lastKey();
      }
    }

    @Override
    public void end(boolean keep) {
      setLastKey(keep && firstKey.signum() != 0 ? firstKey : keyBefore);
      if (!keep) {
        backend.execute(Sql.of("ROLLBACK TO SAVEPOINT dormer_series"));
      }
      backend.execute(Sql.of("RELEASE SAVEPOINT dormer_series"));
    }

    private BigInteger lastKey() {
      return Probes.value(backend, Sql.of("LAST_INSERT_ID()"), MySqlTypes.UNSIGNED).wide(0);
    }

    private void setLastKey(BigInteger key) {
      backend.execute(Sql.of("DO LAST_INSERT_ID(" + key + ")"));
    }
  }
}
