package org.dormer.driver.standard;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalInt;
import org.dormer.rewriter.backend.TransactionState;
import org.dormer.rewriter.dialect.standard.Engine;
import org.dormer.rewriter.dialect.standard.TransactionControl;

/** The transactions and savepoints that Dormer has begun on a connection, the latest first. */
final class TransactionStack {
  interface Work<T> {
    T run() throws SQLException;
  }

  private interface Unit {
    void end(boolean keep) throws SQLException;
  }

  /** Derby's state for an isolation level that cannot change while a result is open. */
  private static final String CURSOR_IS_HELD = "X0X03";

  private final Connection connection;
  private final Engine engine;
  private final Deque<Unit> open = new ArrayDeque<>();

  TransactionStack(Connection connection, Engine engine) {
    this.connection = connection;
    this.engine = engine;
  }

  void apply(TransactionControl control) throws SQLException {
    switch (control) {
      case BEGIN_SNAPSHOT -> open.push(connection.getAutoCommit() ? transaction() : keep -> {});
      case SAVEPOINT -> open.push(savepoint());
      case KEEP, UNDO -> open.pop().end(control == TransactionControl.KEEP);
    }
  }

  /** On H2 1.4 it is {@link H2Isolation} that isolates. */
  TransactionState state() throws SQLException {
    if (connection.getAutoCommit()) {
      return TransactionState.AUTOCOMMIT;
    }
    int needed =
        engine == Engine.HSQLDB
            ? Connection.TRANSACTION_REPEATABLE_READ
            : Connection.TRANSACTION_SERIALIZABLE;
    return engine == Engine.H2_1 || connection.getTransactionIsolation() >= needed
        ? TransactionState.ISOLATED
        : TransactionState.OPEN;
  }

  /** Does work that changes nothing and may well fail, such that the caller notices no failure. */
  <T> T withoutSideEffects(Work<T> work) throws SQLException {
    if (connection.getAutoCommit() && engine == Engine.DERBY) {
      // Under autocommit Derby rolls back after any error, which closes the caller's open results.
      connection.setAutoCommit(false);
      try {
        return work.run();
      } finally {
        if (!connection.isClosed()) {
          connection.setAutoCommit(true);
        }
      }
    } else if (connection.getAutoCommit()
        || engine.survivesFailures()
        || !connection.getMetaData().supportsSavepoints()) {
      return work.run();
    }
    Savepoint before = connection.setSavepoint();
    try {
      return work.run();
    } catch (SQLException failure) {
      connection.rollback(before);
      throw failure;
    } finally {
      connection.releaseSavepoint(before);
    }
  }

  private Unit transaction() throws SQLException {
    OptionalInt level = withoutSideEffects(this::isolate);
    connection.setAutoCommit(false);
    if (engine == Engine.ACCESS) {
      // Earlier queries have left a transaction open in the mirror, at the level that it had.
      connection.commit();
    }
    return keep -> {
      boolean committed = false;
      try {
        if (keep) {
          connection.commit();
          committed = true;
        }
      } finally {
        if (!committed) {
          connection.rollback();
        }
        connection.setAutoCommit(true);
        if (level.isPresent()) {
          connection.setTransactionIsolation(level.getAsInt());
        }
      }
    };
  }

  /**
   * Gives the level to go back to. A result of the caller's that is open is a transaction of
   * theirs.
   */
  private OptionalInt isolate() throws SQLException {
    // H2 1.4 has no snapshots, and its isolation level is a setting of the whole database.
    if (engine == Engine.H2_1
        || !connection
            .getMetaData()
            .supportsTransactionIsolationLevel(Connection.TRANSACTION_SERIALIZABLE)) {
      return OptionalInt.empty();
    }
    int level = connection.getTransactionIsolation();
    try {
      connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      return OptionalInt.of(level);
    } catch (SQLException refused) {
      if (CURSOR_IS_HELD.equals(refused.getSQLState())) {
        return OptionalInt.empty();
      }
      throw refused;
    }
  }

  private Unit savepoint() throws SQLException {
    Savepoint savepoint = connection.setSavepoint();
    return keep -> {
      if (keep) {
        connection.releaseSavepoint(savepoint);
      } else {
        connection.rollback(savepoint);
      }
    };
  }
}
