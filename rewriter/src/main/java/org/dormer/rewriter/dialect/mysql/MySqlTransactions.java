package org.dormer.rewriter.dialect.mysql;

import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Tokens;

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
    return begin(backend, "REPEATABLE READ").orElse(keep -> {});
  }

  @Override
  public Unit beginWrite(Backend backend) {
    return begin(backend, variables.isolation().replace('-', ' '))
        .orElseGet(
            () -> {
              backend.execute(Sql.of("SAVEPOINT dormer"));
              return keep ->
                  backend.execute(
                      Sql.of(keep ? "RELEASE SAVEPOINT dormer" : "ROLLBACK TO SAVEPOINT dormer"));
            });
  }

  @Override
  public Unit beginCreated(Backend backend, boolean temporary) {
    return temporary || variables.autocommit() ? beginWrite(backend) : keep -> end(backend, keep);
  }

  private static void end(Backend backend, boolean keep) {
    backend.execute(Sql.of((keep ? "COMMIT" : "ROLLBACK") + " AND NO CHAIN NO RELEASE"));
  }

  /** Empty if the caller has a transaction. After BEGIN, only this error tells. */
  private Optional<Unit> begin(Backend backend, String isolation) {
    if (!variables.autocommit()) {
      return Optional.empty();
    }
    try {
      backend.execute(Sql.of("SET TRANSACTION ISOLATION LEVEL " + isolation));
    } catch (BackendException failure) {
      if (failure.error().getErrorCode() == TRANSACTION_IS_OPEN) {
        return Optional.empty();
      }
      throw failure;
    }
    backend.execute(Sql.of("SET autocommit = 0"));
    return Optional.of(
        keep -> {
          try {
            end(backend, keep);
          } finally {
            backend.execute(Sql.of("SET autocommit = 1"));
          }
        });
  }

  /** Below REPEATABLE READ, InnoDB locks only what a DELETE or a joined UPDATE reads. */
  @Override
  public UnaryOperator<Sql> locking(Command.Write write) {
    boolean always =
        write.verb() == Command.Verb.DELETE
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
  public Runnable keepFirstKey(Backend backend) {
    BigInteger key = Probes.value(backend, Sql.of("LAST_INSERT_ID()"), MySqlTypes.UNSIGNED).wide(0);
    return () -> backend.execute(Sql.of("DO LAST_INSERT_ID(" + key + ")"));
  }
}
