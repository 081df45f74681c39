package org.dormer.proxy.gateway.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.dormer.proxy.gateway.catalog.Schema;
import org.dormer.proxy.gateway.catalog.TableDefinition;
import org.dormer.proxy.gateway.statement.DatabaseKind;
import org.dormer.proxy.gateway.statement.MySqlError;
import org.dormer.proxy.protocol.ResultSetReply;
import org.dormer.proxy.protocol.Status;
import org.dormer.rewriter.backend.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * One client's connection to the database, borrowed when first needed, with MySQL's rules for
 * transactions on top of JDBC's.
 */
public final class ClientConnection implements AutoCloseable {
  /** Work on the connection. */
  interface Task<T> {
    T run(Connection connection) throws SQLException;
  }

  private final Database database;
  private @Nullable Connection connection;
  private boolean autocommit = true;
  private boolean inTransaction;
  private boolean readOnly;
  private boolean transactionReadOnly;
  private boolean connectionReadOnly;

  public ClientConnection(Database database) {
    this.database = database;
  }

  public Database database() {
    return database;
  }

  public boolean autocommit() {
    return autocommit;
  }

  public boolean inTransaction() {
    return inTransaction;
  }

  public boolean readOnly() {
    return readOnly;
  }

  /** Whether the next statement may not write. */
  boolean onlyReads() {
    return inTransaction ? transactionReadOnly : readOnly;
  }

  /** The flags that end a reply. */
  public int status() {
    return (autocommit ? Status.AUTOCOMMIT : 0)
        | (inTransaction ? Status.IN_TRANSACTION : 0)
        | (inTransaction && transactionReadOnly ? Status.IN_READ_ONLY_TRANSACTION : 0);
  }

  /** A result of the gateway's own. Each value is a Long, a String or null. */
  public ResultSetReply result(List<String> labels, List<? extends List<?>> rows) {
    BufferedResult table =
        new BufferedResult(
            labels.stream().map(label -> new ColumnTypeInference(label, SqlType.VARCHAR)).toList(),
            database.settings());
    rows.forEach(table::add);
    return table.toResult(status());
  }

  public void setAutocommit(boolean on) throws SQLException {
    if (on && !autocommit) {
      commit();
    }
    autocommit = on;
  }

  /** Applies from the next transaction on. */
  public void setReadOnly(boolean on) {
    readOnly = on;
  }

  /** Takes one of {@link Connection}'s levels. SQLite is serializable, which satisfies them all. */
  public void setIsolation(int level) throws SQLException {
    if (database.databaseKind() == DatabaseKind.SQLITE) {
      return;
    } else if (inTransaction) {
      throw MySqlError.IN_TRANSACTION.because(
          "The isolation level cannot change in a transaction.");
    }
    use(
        open -> {
          open.setTransactionIsolation(level);
          return level;
        });
  }

  public void begin(boolean onlyReads) throws SQLException {
    commit();
    inTransaction = true;
    transactionReadOnly = onlyReads;
  }

  /** After a failure, such as a busy database, the transaction is still open. */
  public void commit() throws SQLException {
    end(true);
  }

  public void rollback() throws SQLException {
    end(false);
  }

  private void end(boolean commit) throws SQLException {
    if (inTransaction && connection != null) {
      use(
          open -> {
            if (!open.getAutoCommit()) {
              if (commit) {
                open.commit();
              } else {
                open.rollback();
              }
              open.setAutoCommit(true);
            }
            return commit;
          });
    }
    inTransaction = false;
  }

  /** Runs a task in the client's transaction, which it starts if autocommit is off. */
  <T> T transact(Task<T> task) throws SQLException {
    if (!autocommit && !inTransaction) {
      begin(readOnly);
    }
    return use(
        open -> {
          applyReadOnly(open, onlyReads());
          if (inTransaction && open.getAutoCommit()) {
            open.setAutoCommit(false);
          }
          return task.run(open);
        });
  }

  public List<Schema.Relation> relations() throws SQLException {
    return use(open -> Schema.of(open, database.databaseKind()).relations());
  }

  public TableDefinition define(String table) throws SQLException {
    Optional<Schema.Relation> found =
        use(open -> Schema.of(open, database.databaseKind()).find(table));
    Schema.Relation relation =
        found.orElseThrow(
            () ->
                MySqlError.UNKNOWN_TABLE.because(
                    "Table '" + database.name() + "." + table + "' doesn't exist"));
    return use(open -> Schema.of(open, database.databaseKind()).define(relation));
  }

  /** Runs a task, and translates its errors. */
  <T> T use(Task<T> task) throws SQLException {
    if (connection == null) {
      connection = database.borrow();
    }
    Connection open = connection;
    try {
      return task.run(open);
    } catch (SQLException e) {
      if (database.databaseKind() == DatabaseKind.SQLITE
          && !open.isClosed()
          && !open.getAutoCommit()) {
        reopenSqliteTransaction(open);
      }
      throw ErrorMapping.forClient(e, database.databaseKind());
    }
  }

  /** Whether the pool has found the connection broken. Its state is lost, so the session ends. */
  public boolean isLost() throws SQLException {
    return connection != null && connection.isClosed();
  }

  /**
   * Some errors make SQLite roll back, unknown to its driver. Each later statement would then be
   * committed at once, though the client may still ask to roll it back.
   */
  private static void reopenSqliteTransaction(Connection open) {
    try {
      execute(open, "BEGIN");
    } catch (SQLException stillOpen) {
      // The usual case: only the statement failed.
    }
  }

  private void applyReadOnly(Connection open, boolean wanted) throws SQLException {
    if (wanted != connectionReadOnly) {
      if (database.databaseKind() == DatabaseKind.SQLITE) {
        execute(open, "PRAGMA query_only = " + wanted);
      } else {
        open.setReadOnly(wanted);
      }
      connectionReadOnly = wanted;
    }
  }

  private static void execute(Connection open, String sql) throws SQLException {
    try (Statement statement = open.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Rolls back what is uncommitted. */
  @Override
  public void close() throws SQLException {
    Connection open = connection;
    connection = null;
    if (open != null) {
      database.discard(open);
    }
  }
}
