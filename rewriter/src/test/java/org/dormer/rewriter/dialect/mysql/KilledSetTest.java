package org.dormer.rewriter.dialect.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.TransactionState;
import org.dormer.rewriter.dialect.Clock;
import org.dormer.rewriter.dialect.Transactions.Work;
import org.dormer.rewriter.dialect.mysql.isolation.Attempts;
import org.dormer.rewriter.dialect.mysql.isolation.IsolationLevel;
import org.dormer.rewriter.dialect.mysql.isolation.SessionState;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Tokens;
import org.junit.jupiter.api.Test;

/** MySQL 5.7 carries out a SET that KILL QUERY hits, and then reports it as interrupted. */
class KilledSetTest {
  private static final ServerVersion SERVER = new ServerVersion(false, 5_07_20);
  private static final Grammar GRAMMAR = MySqlGrammar.of(SERVER, Set.of());

  private final List<String> sent = new ArrayList<>();

  @Test
  void theClockRunsOn() {
    Backend backend = new Killing("SET timestamp = @@timestamp");
    Clock clock = MySqlClock.of(new Tokens("SELECT 1", GRAMMAR).all());
    assertThatThrownBy(() -> clock.stoppedFor(timed -> 0, backend, /* readsAgain= */ true))
        .isInstanceOf(BackendException.class);
    assertThat(sent).endsWith("SET timestamp = DEFAULT");
  }

  @Test
  void autocommitStaysOn() {
    beginSnapshotKilling("SET autocommit = 0");
    assertThat(sent).endsWith("ROLLBACK AND NO CHAIN NO RELEASE", "SET autocommit = 1");
  }

  @Test
  void theNextTransactionHasTheSessionsLevel() {
    beginSnapshotKilling("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    assertThat(sent).endsWith("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
  }

  private void beginSnapshotKilling(String victim) {
    SessionState session =
        new SessionState(
            GRAMMAR, true, IsolationLevel.READ_COMMITTED, false, 1, false, name -> true, Set.of());
    Work work = new Work(Command.parse(new Tokens("SELECT 1", GRAMMAR)).body(), Sql.of(""), false);
    assertThatThrownBy(() -> Attempts.first(work, session, new Killing(victim), null))
        .isInstanceOf(BackendException.class);
  }

  /** A server with a running clock, on which one statement is killed. */
  private final class Killing extends ForwardingBackend {
    private final String victim;
    private int time;

    Killing(String victim) {
      this.victim = victim;
    }

    @Override
    protected Backend next() {
      throw new AssertionError("Nothing else is to be sent");
    }

    @Override
    public Rows probe(Sql query, List<DataType> types) {
      Vector now = new Vector(1);
      now.addText(String.valueOf(++time));
      return Rows.of(new Batch(List.of(now), 1));
    }

    @Override
    public TransactionState transaction() {
      return TransactionState.OPEN;
    }

    @Override
    public void defer(Sql statement, Consumer<BackendException> onFailure) {
      try {
        execute(statement);
      } catch (BackendException failure) {
        onFailure.accept(failure);
      }
    }

    @Override
    public void execute(Sql statement) {
      sent.add(statement.text());
      if (statement.text().equals(victim)) {
        throw new BackendException(new SQLException("Interrupted", "70100", 1317));
      }
    }
  }
}
